// detour AGENTS STEPS times DetourCrowd on a flat square: one agent per square
// unit, radius 0.25, speed 1.4, each walking its own way, 30 steps a second.
// It prints "step SECONDS", the median, and "default SECONDS", the same with
// the library's own avoidance parameters.
//
// The settings favour Detour. The floor is one polygon and agents are given
// velocities, so it searches no paths. It avoids only 6 neighbours, its limit,
// and for "step" uses the second cheapest of the four presets in Recast's demo.
//
//   g++ -O3 -march=native -I/usr/include/recastnavigation detour.cpp -lDetourCrowd -lDetour

#include <DetourCrowd.h>
#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <vector>

namespace {

constexpr float radius = 0.25f, height = 2, speed = 1.4f, neighbourDistance = 3, dt = 1.0f / 30;
constexpr int warmUpSteps = 10;
// Detour's grid has 16-bit indexes, and takes four for each agent.
constexpr int maxAgents = 16000;

void require(bool ok, const char* message) {
  if (ok) return;
  std::fprintf(stderr, "detour: %s\n", message);
  std::exit(1);
}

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
  sampling.adaptiveDepth = 2;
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
  for (int i = 0; i < agents; i++) {
    const float position[] = {place(random), 0, place(random)}, heading = turn(random);
    const float velocity[] = {speed * std::cos(heading), 0, speed * std::sin(heading)};
    const int agent = crowd.addAgent(position, &params);
    require(agent >= 0 && crowd.getAgent(agent)->state == DT_CROWDAGENT_STATE_WALKING, "cannot place an agent");
    crowd.requestMoveVelocity(agent, velocity);
  }
}

double medianStep(int agents, int steps, bool cheap) {
  // Nobody comes within sight of the floor's edge, so there are no walls to avoid.
  const float side = std::sqrt(agents), margin = (warmUpSteps + steps) * speed * dt + 2 * neighbourDistance;
  dtNavMesh mesh;
  buildFloor(mesh, static_cast<unsigned short>(std::ceil(side + 2 * margin)));
  dtCrowd crowd;
  require(crowd.init(agents, radius, &mesh), "cannot make the crowd");
  if (cheap) sampleCheaply(crowd);
  scatter(crowd, agents, margin, side);

  for (int i = 0; i < warmUpSteps; i++) crowd.update(dt, nullptr);
  std::vector<double> seconds(steps);
  for (double& taken : seconds) {
    const auto start = std::chrono::steady_clock::now();
    crowd.update(dt, nullptr);
    taken = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  }
  require(crowd.getVelocitySampleCount() > 0, "the agents did not avoid each other");
  std::sort(seconds.begin(), seconds.end());
  return seconds[steps / 2];
}

}  // namespace

int main(int argc, char** argv) {
  const int agents = argc == 3 ? std::atoi(argv[1]) : 0, steps = argc == 3 ? std::atoi(argv[2]) : 0;
  if (agents < 1 || agents > maxAgents || steps < 1 || steps > 100000) {
    std::fprintf(stderr, "usage: detour AGENTS STEPS (1 to %d agents, 1 to 100000 steps)\n", maxAgents);
    return 2;
  }

  std::printf("step %.9f\n", medianStep(agents, steps, true));
  std::printf("default %.9f\n", medianStep(agents, steps, false));
}
