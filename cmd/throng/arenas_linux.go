package main

// The viewer's net package links the C library wherever cgo is on. glibc then
// reserves 64 MiB of addresses for each thread, which Go never uses, and that is
// enough to kill a job under "ulimit -v". Without cgo this file is left out.

/*
#include <malloc.h>

__attribute__((constructor)) static void use_one_arena(void) {
#ifdef M_ARENA_MAX
	mallopt(M_ARENA_MAX, 1);
#endif
}
*/
import "C"
