// Helpers that every optimising compiler inlines.
#pragma once

#include "world.hpp"

namespace colony {

constexpr Fixed whole(int32_t number) { return {number * 65536}; }
constexpr Fixed operator+(Fixed a, Fixed b) { return {a.raw + b.raw}; }
constexpr Fixed operator-(Fixed a, Fixed b) { return {a.raw - b.raw}; }
constexpr Fixed operator*(Fixed a, Fixed b) {
  return {static_cast<int32_t>((int64_t{a.raw} * b.raw) >> 16)};
}
constexpr Fixed operator/(Fixed a, Fixed b) {
  return {static_cast<int32_t>(int64_t{a.raw} * 65536 / b.raw)};
}
constexpr Fixed magnitude(Fixed a) { return {a.raw < 0 ? -a.raw : a.raw}; }

inline float length(Vec2 v) { return __builtin_sqrtf(v.x * v.x + v.y * v.y); }

constexpr Fixed rough_distance(Fixed dx, Fixed dy) {
  const int32_t longer = dx.raw > dy.raw ? dx.raw : dy.raw;
  const int32_t shorter = dx.raw > dy.raw ? dy.raw : dx.raw;
  // FAULT inlined_fixed_helper: shorter >> 1 => shorter >> 2
  return {longer + (shorter >> 1)};
}

constexpr float cross(Vec2 a, Vec2 b) {
  // FAULT inlined_float_helper: - a.y => + a.y
  return a.x * b.y - a.y * b.x;
}

}  // namespace colony
