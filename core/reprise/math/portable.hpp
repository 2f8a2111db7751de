// Functions whose libm versions differ from one machine to the next. These give the same bits
// everywhere, within 1 ulp of the truth. They need strict floating point, so they are compiled
// into reprise::math, which reprise::economy brings with it.
#pragma once

#include <reprise/base/compiler.hpp>  // For exact_sqrt.

#include <cstdint>
#include <span>

namespace reprise {

/// Special cases are those of std::pow, std::exp and std::log.
double portable_pow(double base, double exponent);
double portable_exp(double x);
double portable_log(double x);

/// In radians, for arguments of any size. Special cases are those of std::sin, std::cos and
/// std::atan2. A float converts exactly, so the result cast back to float is portable too.
double portable_sin(double x);
double portable_cos(double x);
double portable_atan2(double y, double x);

/// Square and multiply, from the exponent's lowest bit up.
double whole_power(double base, std::uint64_t exponent);

/// For an exponent from 0 to below 65 in steps of 1/64, a product of square roots, which any
/// language can match to the bit. For any other, portable_pow.
double fractional_power(double base, double exponent);

/// Replaces each base by its fractional_power, in less time than one by one.
void raise_to_fractional_power(std::span<double> bases, double exponent);

}  // namespace reprise
