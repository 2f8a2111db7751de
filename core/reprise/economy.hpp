// The whole economy library. docs/economy.md is its manual.
#pragma once

#include <reprise/base/ids.hpp>
#include <reprise/economy/capacity.hpp>
#include <reprise/economy/cost.hpp>
#include <reprise/economy/crossing.hpp>
#include <reprise/economy/lattice.hpp>
#include <reprise/economy/schedule.hpp>
#include <reprise/economy/spec_file.hpp>
#include <reprise/economy/version.hpp>
#include <reprise/math/portable.hpp>
