// Times Boost Graph on a graph that the harness wrote.
//
//   g++ -std=c++17 -O3 -march=native -DNDEBUG -o boost boost.cpp
//   boost GRAPH QUERIES OUT
//
// All numbers are little-endian.
//
//   GRAPH    uint32 nodes, arcs, seeds
//            nodes x {float64 x, y, z}
//            arcs  x {uint32 from, to; float32 weight}   directed, finite, in any order
//            seeds x {uint32 node}
//   QUERIES  uint32 pairs
//            pairs x {uint32 start, exit}
//   OUT      nodes x float64   each node's cost to its nearest seed
//            pairs x float64   each pair's cost; infinity where there is no route
//
// It prints "field SECONDS", the best of three solves, and "astar SECONDS" for all
// the pairs together. Reading and building the graph are not timed.

#include <boost/graph/astar_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/dijkstra_shortest_paths.hpp>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <fstream>
#include <limits>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

using Node = std::uint32_t;
struct Point { double x, y, z; };
struct Arc { Node from, to; float weight; };
struct Pair { Node start, exit; };
struct Weight { float value; };
using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Weight,
                                                 boost::no_property, Node, Node>;
using Colors = std::vector<boost::default_color_type>;

constexpr double infinity = std::numeric_limits<double>::infinity();

template <class T> std::vector<T> read(std::ifstream& file, std::size_t count) {
    std::vector<T> items(count);
    if (!file.read(reinterpret_cast<char*>(items.data()), count * sizeof(T)))
        throw std::runtime_error("an input file is missing or cut short");
    return items;
}

template <class Work> double seconds(Work work) {
    auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double distance(Point a, Point b) {
    double x = a.x - b.x, y = a.y - b.y, z = a.z - b.z;
    return std::sqrt(x * x + y * y + z * z);
}

Graph build(const std::vector<Arc>& arcs, Node nodes, bool reversed) {
    std::vector<std::pair<Node, Node>> ends;
    std::vector<Weight> weights;
    for (Arc arc : arcs) {
        ends.emplace_back(reversed ? arc.to : arc.from, reversed ? arc.from : arc.to);
        weights.push_back({arc.weight});
    }
    return Graph(boost::edges_are_unsorted_multi_pass, ends.begin(), ends.end(), weights.begin(), nodes);
}

// Finds each node's cost and next hop, by searching backwards from all the seeds.
double field(const Graph& reversed, const std::vector<Node>& seeds, std::vector<double>& costs) {
    std::vector<Node> next(costs.size());
    auto index = get(boost::vertex_index, reversed);
    double best = infinity;
    for (int run = 0; run < 3; run++)
        best = std::min(best, seconds([&] {
            boost::dijkstra_shortest_paths(reversed, seeds.begin(), seeds.end(), next.data(),
                boost::make_iterator_property_map(costs.data(), index),
                get(&Weight::value, reversed), index, std::less<double>(),
                std::plus<double>(), infinity, 0.0, boost::default_dijkstra_visitor());
        }));
    return best;
}

// The straight line to the exit, at the least cost per unit of any arc.
struct Estimate : boost::astar_heuristic<Graph, double> {
    const Point* points;
    Point exit;
    double rate;
    double operator()(Node node) const { return rate * distance(points[node], exit); }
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
double astar(const Graph& graph, const std::vector<Point>& points, double rate,
             const std::vector<Pair>& pairs, std::vector<double>& results) {
    std::vector<double> costs(points.size(), infinity), ranks(points.size(), infinity);
    std::vector<Node> previous(points.size()), seen;
    std::vector<std::size_t> places(points.size());
    Colors colors(points.size(), boost::white_color);
    auto weights = get(&Weight::value, graph);
    using Queue = boost::d_ary_heap_indirect<Node, 4, std::size_t*, double*, std::less<double>>;
    using Search = boost::detail::astar_bfs_visitor<Estimate, Visitor, Queue, Node*, double*, double*,
        decltype(weights), boost::default_color_type*, std::plus<double>, std::less<double>>;
    return seconds([&] {
        for (Pair pair : pairs) {
            Estimate estimate{{}, points.data(), points[pair.exit], rate};
            Queue queue(ranks.data(), places.data());
            Search search(estimate, Visitor{{}, pair.exit, &seen}, queue, previous.data(), ranks.data(),
                          costs.data(), weights, colors.data(), {}, {}, 0.0);
            costs[pair.start] = 0;
            ranks[pair.start] = estimate(pair.start);
            try {
                boost::breadth_first_visit(graph, pair.start, queue, search, colors.data());
            } catch (Arrived) {
            }
            results.push_back(costs[pair.exit]);
            for (Node node : seen) {
                costs[node] = ranks[node] = infinity;
                colors[node] = boost::white_color;
            }
            seen.clear();
        }
    });
}

void run(const char* graphPath, const char* queriesPath, const char* outPath) {
    std::ifstream graphFile(graphPath, std::ios::binary), queriesFile(queriesPath, std::ios::binary);
    auto counts = read<std::uint32_t>(graphFile, 3);
    auto points = read<Point>(graphFile, counts[0]);
    auto arcs = read<Arc>(graphFile, counts[1]);
    auto seeds = read<Node>(graphFile, counts[2]);
    auto pairs = read<Pair>(queriesFile, read<std::uint32_t>(queriesFile, 1)[0]);

    auto check = [&](Node node) {
        if (node >= points.size()) throw std::runtime_error("the graph has no node " + std::to_string(node));
    };
    for (Arc arc : arcs) check(std::max(arc.from, arc.to));
    for (Pair pair : pairs) check(std::max(pair.start, pair.exit));
    for (Node seed : seeds) check(seed);

    double rate = std::numeric_limits<float>::max();
    for (Arc arc : arcs)
        if (double length = distance(points[arc.from], points[arc.to]); length > 0)
            rate = std::min(rate, arc.weight / length);

    std::vector<double> costs(points.size());
    std::printf("field %.9f\n", field(build(arcs, counts[0], true), seeds, costs));
    costs.reserve(costs.size() + pairs.size());
    std::printf("astar %.9f\n", astar(build(arcs, counts[0], false), points, rate, pairs, costs));

    std::ofstream out(outPath, std::ios::binary);
    if (!out.write(reinterpret_cast<const char*>(costs.data()), costs.size() * sizeof(double)).flush())
        throw std::runtime_error(std::string("cannot write ") + outPath);
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 4) {
        std::fprintf(stderr, "usage: boost GRAPH QUERIES OUT\n");
        return 2;
    }
    try {
        run(argv[1], argv[2], argv[3]);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "boost: %s\n", error.what());
        return 1;
    }
}
