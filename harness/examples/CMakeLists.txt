# Each example is a project of its own too, which finds the installed package.
add_subdirectory(farm)
reprise_own_code(farm)
