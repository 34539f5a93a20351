// Times nanoflann on the work that package spatial does.
//
//   g++ -O3 -march=native -std=c++17 -pthread nanoflann.cpp -o nanoflann
//   nanoflann POINTS QUERIES THREADS OUT
//
// POINTS and QUERIES are little-endian float64 x, y, z. OUT gets each query's
// nearest row as an int32. It prints "neighbours SECONDS", for the index and
// each point's 6 nearest, and "nearest SECONDS", for the queries alone.
#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <memory>
#include <nanoflann.hpp>
#include <thread>
#include <vector>

namespace {

using Point = std::array<double, 3>;

struct Cloud {
  std::vector<Point> points;
  size_t kdtree_get_point_count() const { return points.size(); }
  double kdtree_get_pt(size_t row, size_t axis) const { return points[row][axis]; }
  template <class Box>
  bool kdtree_get_bbox(Box&) const { return false; }
};

// The simple metric and a fixed dimension are nanoflann's fast path for 3D.
using Tree = nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<double, Cloud>, Cloud, 3, uint32_t>;

constexpr size_t kNeighbours = 7;  // a point finds itself too
constexpr size_t kLeafSizes[] = {10, 20};  // each figure is the best of these

[[noreturn]] void fail(const char* problem, const char* path) {
  std::fprintf(stderr, "nanoflann: %s %s\n", problem, path);
  std::exit(1);
}

std::vector<Point> readPoints(const char* path) {
  std::ifstream file(path, std::ios::binary | std::ios::ate);
  if (!file) fail("cannot open", path);
  const size_t bytes = file.tellg();
  if (bytes % sizeof(Point) != 0) fail("expected whole float64 triples in", path);
  std::vector<Point> points(bytes / sizeof(Point));
  if (!file.seekg(0).read(reinterpret_cast<char*>(points.data()), bytes)) fail("cannot read", path);
  return points;
}

template <class Work>
void inParallel(size_t count, int threads, Work work) {
  constexpr size_t kShard = 2048;
  std::atomic<size_t> next{0};
  auto drain = [&] {
    for (size_t first; (first = next.fetch_add(kShard)) < count;) {
      for (size_t i = first; i < std::min(count, first + kShard); i++) work(i);
    }
  };
  std::vector<std::thread> others;
  for (int i = 1; i < threads; i++) others.emplace_back(drain);
  drain();
  for (auto& thread : others) thread.join();
}

template <class Work>
double seconds(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace

int main(int argc, char** argv) {
  const int threads = argc == 5 ? std::atoi(argv[3]) : 0;
  if (threads < 1) fail("usage:", "nanoflann POINTS QUERIES THREADS OUT");
  const Cloud cloud{readPoints(argv[1])};
  const std::vector<Point> queries = readPoints(argv[2]);
  if (cloud.points.empty()) fail("no points in", argv[1]);

  std::vector<uint32_t> neighbours(cloud.points.size() * kNeighbours), nearest(queries.size());
  double neighboursTime = 1e300, nearestTime = 1e300;
  for (const size_t leafSize : kLeafSizes) {
    nanoflann::KDTreeSingleIndexAdaptorParams params(leafSize);
#if NANOFLANN_VERSION >= 0x150  // older versions build on one thread only
    params.n_thread_build = threads;
#endif
    std::unique_ptr<Tree> tree;
    neighboursTime = std::min(neighboursTime, seconds([&] {
      tree = std::make_unique<Tree>(3, cloud, params);
      inParallel(cloud.points.size(), threads, [&](size_t i) {
        double squares[kNeighbours];
        tree->knnSearch(cloud.points[i].data(), kNeighbours, &neighbours[i * kNeighbours], squares);
      });
    }));
    nearestTime = std::min(nearestTime, seconds([&] {
      inParallel(queries.size(), threads, [&](size_t i) {
        double square;
        tree->knnSearch(queries[i].data(), 1, &nearest[i], &square);
      });
    }));
  }

  std::ofstream out(argv[4], std::ios::binary);
  out.write(reinterpret_cast<const char*>(nearest.data()), nearest.size() * sizeof(uint32_t));
  if (!out.flush()) fail("cannot write", argv[4]);
  std::printf("neighbours %.6f\nnearest %.6f\n", neighboursTime, nearestTime);
}
