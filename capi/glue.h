/* What the Go files need besides the public header. cgo cannot say const, so the exported
 * functions take these types, and the compiler checks them against the header's prototypes. */
#include "throng.h"

typedef const char const_char;
typedef const double const_double;
typedef const int64_t const_int64;
typedef const throng_particle const_particle;
typedef const throng_description const_description;

void throng_set_message(const char *text, size_t length);
