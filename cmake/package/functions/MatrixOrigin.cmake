# `matrix` reads this from the cache of the build folder that its program lies in.
get_filename_component(reprise_toolchains "${CMAKE_CURRENT_LIST_DIR}/../toolchains" ABSOLUTE)
set(REPRISE_TOOLCHAINS_DIR "${reprise_toolchains}" CACHE INTERNAL "")
