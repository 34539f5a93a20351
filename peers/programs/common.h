// What the C++ peers share: reading and writing the harness's files, and the clock.
#pragma once

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <vector>

inline void require(bool ok, const char* problem) {
  if (ok) return;
  std::fprintf(stderr, "%s\n", problem);
  std::exit(1);
}

// Reads a whole file of little-endian records.
template <class T>
std::vector<T> readAll(const char* path) {
  std::ifstream file(path, std::ios::binary | std::ios::ate);
  require(file && file.tellg() % sizeof(T) == 0, "an input file is missing or cut short");
  std::vector<T> items(file.tellg() / sizeof(T));
  require(!!file.seekg(0).read(reinterpret_cast<char*>(items.data()), items.size() * sizeof(T)), "cannot read an input file");
  return items;
}

template <class T>
void writeAll(const char* path, const std::vector<T>& items) {
  std::ofstream file(path, std::ios::binary);
  require(!!file.write(reinterpret_cast<const char*>(items.data()), items.size() * sizeof(T)).flush(), "cannot write the answers");
}

template <class Work>
double seconds(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}
