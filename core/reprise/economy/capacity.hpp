// Gate ratios from supply and demand. None of these is ever a NaN: a demand that is a NaN reads
// as none, and so does such a supply.
#pragma once

namespace reprise::economy {

/// 1 up to parity, then falling in a line to 0 where demand is `blackout_at` times the supply.
/// Throws Error unless `blackout_at` is finite and above 1.
double capacity_wall(double supply, double demand, double blackout_at);

/// min(1, supply / demand): a queue, in which any supply at all gives everyone something.
double capacity_share(double supply, double demand);

/// demand / supply, for a meter. Infinite with demand and no supply, so never store it.
double capacity_load(double supply, double demand);

}  // namespace reprise::economy
