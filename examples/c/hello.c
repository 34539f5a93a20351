//go:build ignore

/* Routes two particles round a corner. From the root of a clone:
 *
 *     go build -buildmode=c-shared -o build/libthrong.so ./capi
 *     cc examples/c/hello.c -I capi -L build -lthrong -Wl,-rpath,'$ORIGIN' -o build/hello && build/hello
 */
#include <stdio.h>
#include <stdlib.h>

#include "throng.h"

static void check(int code) {
	if (code != THRONG_OK) {
		fprintf(stderr, "error %d: %s\n", code, throng_message());
		exit(1);
	}
}

int main(void) {
	const double waypoints[] = {0, 0, 0, 10, 0, 0, 10, 10, 0}, target[] = {10, 12, 0}, starts[] = {-1, 0, 0, 9, 0, 0};
	const throng_column points = {"points", waypoints, 9}, targets = {"targets", target, 3}, positions = {"positions", starts, 6};
	throng_engine engine;
	throng_particle particles[2];
	check(throng_new("{\"travel\": {\"speed\": 5}}", &engine));
	check(throng_set_graphs(engine, &(throng_description){NULL, &points, 1}, 1));
	check(throng_set_goal(engine, 0, &(throng_description){NULL, &targets, 1}));
	check(throng_add(engine, &(throng_description){NULL, &positions, 1}, particles, NULL));

	throng_view view;
	check(throng_positions(engine, &view));
	for (int frame = 0; frame < 300; frame++) {
		throng_table arrivals;
		check(throng_step(engine, 1.0 / 60, 0));
		check(throng_read(engine, "arrivals", &arrivals));
		for (size_t i = 0; i < arrivals.rows; i++) {
			const double *row = arrivals.values + i * arrivals.width;
			printf("particle %.0f arrived after %.2f s\n", row[1], row[0]);
		}
	}
	printf("it is at (%g, %g)\n", view.origin[0] + view.x[0], view.origin[1] + view.y[0]);
	check(throng_release(&view));

	check(throng_remove(engine, particles, 1));
	if (throng_remove(engine, particles, 1) == THRONG_STALE_HANDLE) printf("refused: %s\n", throng_message());
	check(throng_close(engine));
	return 0;
}
