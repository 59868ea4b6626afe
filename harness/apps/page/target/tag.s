// The tag of every C++ exception. The linker cannot take one from an object that has functions too,
// so the rest is compiled with -fPIC, which leaves the tag undefined.
.tagtype __cpp_exception i32
.globl __cpp_exception
__cpp_exception:
