// The name under which programs include parse_json.
#pragma once

#include <reprise/json/parse.hpp>
