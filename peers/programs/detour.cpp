// detour AGENTS STEPS times DetourCrowd on a flat square: one agent per square unit, radius 0.25,
// speed 1.4, each walking its own way, 30 steps a second. It prints the median step's "time" in
// seconds, as JSON.
//
// The settings favour Detour. The floor is one polygon and agents are given velocities, so it
// searches no paths. It avoids only 6 neighbours, its limit, and looks only as far as they lie.
// Its sampling is the cheapest of the four presets in Recast's demo.

#include <DetourCrowd.h>
#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "common.h"

namespace {

constexpr float radius = 0.25f, height = 2, speed = 1.4f, neighbourDistance = 2, dt = 1.0f / 30;
// Detour sizes its grid's cells by the largest radius that it is told of. Smaller cells are slower,
// and larger ones overflow its list of 32 candidates.
constexpr float gridRadius = 0.5f;
constexpr int warmUpSteps = 10;
// Detour's grid has 16-bit indexes, and takes four for each agent.
constexpr int maxAgents = 16000;

// Makes a square floor from the origin to (side, side). Detour's y is up.
void buildFloor(dtNavMesh& mesh, unsigned short side) {
  const unsigned short corners[] = {0, 0, 0, 0, 0, side, side, 0, side, side, 0, 0};
  const unsigned short none = 0xffff, polygon[] = {0, 1, 2, 3, none, none, none, none}, flags = 1;
  const unsigned char area = 0;

  dtNavMeshCreateParams params{};
  params.verts = corners;
  params.vertCount = params.nvp = 4;
  params.polys = polygon;
  params.polyFlags = &flags;
  params.polyAreas = &area;
  params.polyCount = 1;
  params.bmax[0] = params.bmax[2] = side;
  params.bmax[1] = params.cs = params.ch = params.walkableClimb = 1;
  params.walkableHeight = height;
  params.walkableRadius = radius;

  unsigned char* data = nullptr;
  int size = 0;
  require(dtCreateNavMeshData(&params, &data, &size), "cannot build the floor");
  require(dtStatusSucceed(mesh.init(data, size, DT_TILE_FREE_DATA)), "cannot load the floor");
}

void sampleCheaply(dtCrowd& crowd) {
  dtObstacleAvoidanceParams sampling = *crowd.getObstacleAvoidanceParams(0);
  sampling.horizTime = 2;
  sampling.velBias = 0.5f;
  sampling.adaptiveDivs = 5;
  sampling.adaptiveRings = 2;
  sampling.adaptiveDepth = 1;
  crowd.setObstacleAvoidanceParams(0, &sampling);
}

void scatter(dtCrowd& crowd, int agents, float from, float side) {
  dtCrowdAgentParams params{};
  params.radius = radius;
  params.height = height;
  params.maxSpeed = speed;
  params.maxAcceleration = 8;
  params.collisionQueryRange = neighbourDistance;
  params.updateFlags = DT_CROWD_OBSTACLE_AVOIDANCE;

  std::mt19937 random(1);
  std::uniform_real_distribution<float> place(from, from + side), turn(0, 2 * M_PI);
  std::vector<std::pair<float, float>> places(agents);
  for (auto& [x, z] : places) x = place(random), z = place(random);
  // Strip by strip, so that neighbours are close in memory.
  auto order = [](auto p) { return std::pair(int(p.first / neighbourDistance), p.second); };
  std::sort(places.begin(), places.end(), [&](auto a, auto b) { return order(a) < order(b); });
  for (auto [x, z] : places) {
    const float position[] = {x, 0, z}, heading = turn(random);
    const float velocity[] = {speed * std::cos(heading), 0, speed * std::sin(heading)};
    const int agent = crowd.addAgent(position, &params);
    require(agent >= 0 && crowd.getAgent(agent)->state == DT_CROWDAGENT_STATE_WALKING, "cannot place an agent");
    crowd.requestMoveVelocity(agent, velocity);
  }
}

double medianStep(int agents, int steps) {
  // Nobody comes within sight of the floor's edge, so there are no walls to avoid.
  const float side = std::sqrt(agents), margin = (warmUpSteps + steps) * speed * dt + 2 * neighbourDistance;
  dtNavMesh mesh;
  buildFloor(mesh, static_cast<unsigned short>(std::ceil(side + 2 * margin)));
  dtCrowd crowd;
  require(crowd.init(agents, gridRadius, &mesh), "cannot make the crowd");
  sampleCheaply(crowd);
  scatter(crowd, agents, margin, side);

  for (int i = 0; i < warmUpSteps; i++) crowd.update(dt, nullptr);
  std::vector<double> times(steps);
  for (double& time : times) time = seconds([&] { crowd.update(dt, nullptr); });
  require(crowd.getVelocitySampleCount() > 0, "the agents did not avoid each other");
  std::sort(times.begin(), times.end());
  return times[steps / 2];
}

}  // namespace

int main(int argc, char** argv) {
  const int agents = argc == 3 ? std::atoi(argv[1]) : 0, steps = argc == 3 ? std::atoi(argv[2]) : 0;
  require(agents > 0 && agents <= maxAgents && steps > 0, "usage: detour AGENTS STEPS, with at most 16000 agents");
  std::printf(R"({"time": %g})", medianStep(agents, steps));
}
