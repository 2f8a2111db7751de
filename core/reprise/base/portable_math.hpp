// The name under which programs include portable_pow, portable_exp and portable_log.
#pragma once

#include <reprise/math/portable.hpp>
