//go:build cgo

/* Each thread's last message. Go has no storage for each thread, but it runs an exported function
 * on the thread that called it. A _Thread_local buffer would not do: Go's runtime makes all of the
 * library's thread storage static, and dlopen has only a few hundred bytes of that to give. */
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "glue.h"

static pthread_key_t key;
static pthread_once_t once = PTHREAD_ONCE_INIT;

static void make_key(void) { pthread_key_create(&key, free); }

const char *throng_message(void) {
	pthread_once(&once, make_key);
	const char *message = pthread_getspecific(key);
	return message ? message : "";
}

void throng_set_message(const char *text, size_t length) {
	pthread_once(&once, make_key);
	char *message = calloc(length + 1, 1);
	if (message && length > 0) memcpy(message, text, length);
	free(pthread_getspecific(key));
	pthread_setspecific(key, message);
}

int throng_version(void) { return THRONG_VERSION; }
