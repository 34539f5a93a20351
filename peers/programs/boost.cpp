// boost field ARCS POINTS SEEDS OUT times Boost Graph's Dijkstra from all the seeds at once.
// boost astar ARCS POINTS PAIRS OUT times its A* between each pair.
//
//   ARCS    uint32 from, to; float32 weight   directed, finite, in any order
//   POINTS  float64 x, y, z                   one for each node
//   SEEDS   uint32 node
//   PAIRS   uint32 start, exit
//   OUT     float32                           each node's cost to its nearest seed, or each pair's cost
//
// It prints the "time" in seconds, as JSON. Reading and building the graph are not timed, and the
// harness has numbered the nodes along a Z-order curve, so that neighbours share cache lines.

#include <algorithm>
#include <boost/graph/astar_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/dijkstra_shortest_paths.hpp>
#include <boost/graph/dijkstra_shortest_paths_no_color_map.hpp>
#include <cmath>
#include <cstdint>
#include <limits>
#include <string>

#include "common.h"

namespace {

using Node = std::uint32_t;
struct Input { double x, y, z; };
struct Point { float x, y, z; };
struct Arc { Node from, to; float weight; };
struct Pair { Node start, exit; };
struct Weight { float value; };
using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Weight, boost::no_property, Node, Node>;

// One byte a node, where Boost's own colours take four.
enum class Color : std::uint8_t { white, gray, black };

constexpr float infinity = std::numeric_limits<float>::infinity();

}  // namespace

template <>
struct boost::color_traits<Color> {
  static Color white() { return Color::white; }
  static Color gray() { return Color::gray; }
  static Color black() { return Color::black; }
};

namespace {

Graph build(const std::vector<Arc>& arcs, Node nodes) {
  std::vector<std::pair<Node, Node>> ends;
  std::vector<Weight> weights;
  for (Arc arc : arcs) ends.emplace_back(arc.from, arc.to), weights.push_back({arc.weight});
  return Graph(boost::edges_are_unsorted_multi_pass, ends.begin(), ends.end(), weights.begin(), nodes);
}

// Finds each node's cost and next hop, by searching backwards. It returns the time of the faster
// variant. The one without colours takes a single source, so an extra node leads to all the seeds.
double field(std::vector<Arc> arcs, Node nodes, const std::vector<Node>& seeds, std::vector<float>& costs) {
  for (Arc& arc : arcs) std::swap(arc.from, arc.to);
  for (Node seed : seeds) arcs.push_back({nodes, seed, 0});
  const Graph graph = build(arcs, nodes + 1);
  const auto index = get(boost::vertex_index, graph);
  const auto weights = get(&Weight::value, graph);
  auto mapOf = [&](std::vector<float>& values) { return boost::make_iterator_property_map(values.data(), index); };
  std::vector<Node> next(nodes + 1);
  std::vector<Color> colors(nodes + 1);
  costs.resize(nodes + 1);
  std::vector<float> other = costs;
  double best = infinity;
  for (int pass = 0; pass < 2; pass++) {  // the first warms the caches
    best = std::min(best, seconds([&] {
      boost::dijkstra_shortest_paths(graph, nodes, next.data(), mapOf(costs), weights, index, std::less<float>(),
                                     std::plus<float>(), infinity, 0.0f, boost::default_dijkstra_visitor(), colors.data());
    }));
    best = std::min(best, seconds([&] {
      boost::dijkstra_shortest_paths_no_color_map(graph, nodes, next.data(), mapOf(other), weights, index, std::less<float>(),
                                                  std::plus<float>(), infinity, 0.0f, boost::default_dijkstra_visitor());
    }));
  }
  require(costs == other, "the two variants of Dijkstra disagree");
  costs.pop_back();
  return best;
}

// The straight line to the exit. The weights are lengths, so it is never too much.
struct Estimate : boost::astar_heuristic<Graph, float> {
  const Point* points;
  Point exit;
  float operator()(Node node) const {
    const float x = points[node].x - exit.x, y = points[node].y - exit.y, z = points[node].z - exit.z;
    return std::sqrt(x * x + y * y + z * z);
  }
};

struct Arrived {};

// Stops at the exit, and lists the nodes to reset so that no query clears them all.
struct Visitor : boost::default_astar_visitor {
  Node exit;
  std::vector<Node>* seen;
  void discover_vertex(Node node, const Graph&) { seen->push_back(node); }
  void examine_vertex(Node node, const Graph&) {
    if (node == exit) throw Arrived{};
  }
};

// This is astar_search_no_init, except that the heap's index is kept between
// queries: that function allocates and clears one of the graph's size each time.
double astar(const Graph& graph, const std::vector<Input>& input, const std::vector<Pair>& pairs, std::vector<float>& results) {
  std::vector<Point> points;  // relative to the first, so that float32 serves for map coordinates
  for (Input p : input) points.push_back({float(p.x - input[0].x), float(p.y - input[0].y), float(p.z - input[0].z)});
  std::vector<float> costs(points.size(), infinity), ranks(points.size(), infinity);
  std::vector<Node> previous(points.size()), places(points.size()), seen;
  std::vector<Color> colors(points.size(), Color::white);
  auto weights = get(&Weight::value, graph);
  using Queue = boost::d_ary_heap_indirect<Node, 4, Node*, float*, std::less<float>>;
  using Search = boost::detail::astar_bfs_visitor<Estimate, Visitor, Queue, Node*, float*, float*, decltype(weights), Color*,
                                                  std::plus<float>, std::less<float>>;
  return seconds([&] {
    for (Pair pair : pairs) {
      Estimate estimate{{}, points.data(), points[pair.exit]};
      Queue queue(ranks.data(), places.data());
      Search search(estimate, Visitor{{}, pair.exit, &seen}, queue, previous.data(), ranks.data(), costs.data(), weights,
                    colors.data(), {}, {}, 0.0f);
      costs[pair.start] = 0;
      ranks[pair.start] = estimate(pair.start);
      try {
        boost::breadth_first_visit(graph, pair.start, queue, search, colors.data());
      } catch (Arrived) {
      }
      results.push_back(costs[pair.exit]);
      for (Node node : seen) costs[node] = ranks[node] = infinity, colors[node] = Color::white;
      seen.clear();
    }
  });
}

}  // namespace

int main(int argc, char** argv) {
  const std::string work = argc == 6 ? argv[1] : "";
  require(work == "field" || work == "astar", "usage: boost field|astar ARCS POINTS SEEDS|PAIRS OUT");
  const auto arcs = readAll<Arc>(argv[2]);
  const auto points = readAll<Input>(argv[3]);
  std::vector<float> costs;
  const double time = work == "field" ? field(arcs, points.size(), readAll<Node>(argv[4]), costs)
                                      : astar(build(arcs, points.size()), points, readAll<Pair>(argv[4]), costs);
  std::printf(R"({"time": %g})", time);
  writeAll(argv[5], costs);
}
