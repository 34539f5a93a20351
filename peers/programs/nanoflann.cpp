// nanoflann POINTS QUERIES RADIUS THREADS OUT times nanoflann on the work that package spatial does.
//
// POINTS and QUERIES are float64 x, y, z. OUT gets each query's nearest row as an int32. It prints
// seconds as JSON: "graph" for the index and each point's 6 nearest within RADIUS, and "entries" for
// the queries. Both include sorting their points along a Z-order curve, which keeps the tree in
// the cache and its branches predictable, and so saves far more than it costs.
#include <nanoflann.hpp>
#if NANOFLANN_VERSION < 0x160
#error "This needs nanoflann 1.6 or later: see docs/performance.md."
#endif

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <thread>
#include <utility>

#include "common.h"

namespace {

using Input = std::array<double, 3>;

// A Point is relative to the middle of the waypoints, so that float32 serves for map coordinates.
struct Point {
  float at[3];
  uint32_t row;
};

struct Cloud {
  std::vector<Point> points;
  size_t kdtree_get_point_count() const { return points.size(); }
  float kdtree_get_pt(size_t i, size_t axis) const { return points[i].at[axis]; }
  template <class Box>
  bool kdtree_get_bbox(Box&) const { return false; }
};

// The simple metric and a fixed dimension are nanoflann's fast path for 3D.
using Tree = nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<float, Cloud>, Cloud, 3, uint32_t>;

constexpr size_t neighbourCount = 7;          // a point finds itself too
constexpr size_t leafSizes[] = {10, 16, 24};  // each figure is the best of these; 6, 32 and 48 are slower
constexpr int curveBits = 16;                 // 12 to 18 do about as well

int threads;

template <class Work>
void onEachThread(Work work) {
  std::vector<std::thread> others;
  for (int thread = 1; thread < threads; thread++) others.emplace_back(work, thread);
  work(0);
  for (auto& other : others) other.join();
}

// Hands out runs of indexes, since some queries take far longer than others.
template <class Work>
void inParallel(size_t count, Work work) {
  constexpr size_t run = 4096;
  std::atomic<size_t> next{0};
  onEachThread([&](int) {
    for (size_t first; (first = next.fetch_add(run)) < count;)
      for (size_t i = first; i < std::min(count, first + run); i++) work(i);
  });
}

// A Curve numbers cells of the waypoints' bounds in Z order. Each bit halves the cells' longest side.
class Curve {
 public:
  explicit Curve(const std::vector<Input>& points) {
    Input lo = points[0], hi = lo;
    for (const Input& p : points)
      for (int axis = 0; axis < 3; axis++) lo[axis] = std::min(lo[axis], p[axis]), hi[axis] = std::max(hi[axis], p[axis]);
    Input side{hi[0] - lo[0], hi[1] - lo[1], hi[2] - lo[2]};
    for (int bit = curveBits - 1; bit >= 0; bit--) {
      const int axis = std::max_element(side.begin(), side.end()) - side.begin();
      std::vector<uint32_t> halved;
      for (uint32_t code : codes[axis]) halved.insert(halved.end(), {code, code | 1u << bit});
      codes[axis] = halved, side[axis] /= 2;
    }
    for (int axis = 0; axis < 3; axis++) middle[axis] = (lo[axis] + hi[axis]) / 2, scale[axis] = side[axis] > 0 ? 1 / side[axis] : 0;
  }

  // A counting sort, in which each thread counts and then places its own share.
  void sort(const std::vector<Input>& points, std::vector<Point>& sorted) const {
    std::vector<std::vector<uint32_t>> places(threads, std::vector<uint32_t>(cells));
    const std::unique_ptr<uint32_t[]> keys(new uint32_t[points.size()]);
    auto first = [&](int thread) { return uint32_t(points.size() * thread / threads); };
    onEachThread([&](int thread) {
      for (uint32_t row = first(thread), end = first(thread + 1); row < end; row++) places[thread][keys[row] = cell(points[row])]++;
    });
    uint32_t total = 0;
    for (size_t key = 0; key < cells; key++)
      for (auto& place : places) total += std::exchange(place[key], total);
    onEachThread([&](int thread) {
      for (uint32_t row = first(thread), end = first(thread + 1); row < end; row++) {
        const Input& p = points[row];
        sorted[places[thread][keys[row]]++] = {{float(p[0] - middle[0]), float(p[1] - middle[1]), float(p[2] - middle[2])}, row};
      }
    });
  }

 private:
  uint32_t cell(const Input& p) const {
    uint32_t key = 0;
    for (int axis = 0; axis < 3; axis++) {
      const int count = codes[axis].size();
      key |= codes[axis][std::clamp(int((p[axis] - middle[axis]) * scale[axis] + count / 2), 0, count - 1)];
    }
    return key;
  }

  static constexpr size_t cells = 1 << curveBits;
  Input middle, scale;
  std::vector<uint32_t> codes[3] = {{0}, {0}, {0}};
};

// A result set for one neighbour, which is lighter than the library's own for any number.
struct Nearest {
  using DistanceType = float;
  float square = std::numeric_limits<float>::max();
  uint32_t index = 0;
  bool addPoint(float candidate, uint32_t i) {
    if (candidate < square) square = candidate, index = i;
    return true;
  }
  float worstDist() const { return square; }
  bool full() const { return true; }
  void sort() {}
};

}  // namespace

int main(int argc, char** argv) {
  require(argc == 6 && (threads = std::atoi(argv[4])) > 0, "usage: nanoflann POINTS QUERIES RADIUS THREADS OUT");
  const auto points = readAll<Input>(argv[1]), queries = readAll<Input>(argv[2]);
  const float radius = std::atof(argv[3]);
  require(!points.empty(), "there are no points");

  // Getting this memory is not timed.
  Cloud cloud{std::vector<Point>(points.size())};
  std::vector<Point> sorted(queries.size());
  std::vector<uint32_t> neighbours(points.size() * neighbourCount), nearest(queries.size());

  double neighboursTime = 1e300, nearestTime = 1e300;
  for (const size_t leafSize : leafSizes) {
    std::unique_ptr<Curve> curve;
    std::unique_ptr<Tree> tree;
    const double neighboursTook = seconds([&] {
      curve = std::make_unique<Curve>(points);
      curve->sort(points, cloud.points);
      tree = std::make_unique<Tree>(3, cloud, nanoflann::KDTreeSingleIndexAdaptorParams(leafSize, {}, threads));
      inParallel(points.size(), [&](size_t i) {
        float squares[neighbourCount];
        tree->rknnSearch(cloud.points[i].at, neighbourCount, &neighbours[i * neighbourCount], squares, radius * radius);
      });
    });
    const double nearestTook = seconds([&] {
      curve->sort(queries, sorted);
      inParallel(sorted.size(), [&](size_t i) {
        Nearest found;
        tree->findNeighbors(found, sorted[i].at);
        nearest[sorted[i].row] = cloud.points[found.index].row;
      });
    });
    neighboursTime = std::min(neighboursTime, neighboursTook), nearestTime = std::min(nearestTime, nearestTook);
  }
  writeAll(argv[5], nearest);
  std::printf(R"({"graph": %g, "entries": %g})", neighboursTime, nearestTime);
}
