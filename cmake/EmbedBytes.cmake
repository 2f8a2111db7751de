# Writes the bytes of the file INPUT to OUTPUT, as the elements of an unsigned char array. It is
# included for a source file, and run as a script for a file that the build makes.
file(READ "${INPUT}" bytes HEX)
string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
file(CONFIGURE OUTPUT "${OUTPUT}" CONTENT "${bytes}\n")
