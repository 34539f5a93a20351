/* The C interface of Throng. Build the library with
 *
 *     go build -buildmode=c-shared -o libthrong.so ./capi
 *
 * and include this header, not the one that Go writes beside the library. docs/c.md lists the
 * names of the options, columns and tables.
 *
 * Every function that returns an int gives THRONG_OK or an error, and throng_message then says
 * what went wrong and how to mend it. The library keeps no pointer that it is given.
 *
 * Any thread may call. Calls on one engine take turns, except for throng_interrupt. A process
 * that forks after loading the library cannot use it in the child.
 */
#ifndef THRONG_H
#define THRONG_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* This rises when functions or names are added. Nothing is ever changed or taken away. */
#define THRONG_VERSION 1

enum {
	THRONG_OK,
	THRONG_INVALID,      /* a bad value, a bad file, or values that cannot go together */
	THRONG_NOT_FOUND,    /* no such goal, kind, graph, waypoint, edge, wall or id */
	THRONG_LIMIT,        /* more of something than an engine holds */
	THRONG_NOT_SET_UP,   /* the call needs graphs, a course or a setting first */
	THRONG_STALE_HANDLE, /* the particle was removed */
	THRONG_CLOSED,       /* the engine or the snapshot was closed, or never made */
	THRONG_INTERRUPTED,  /* nothing has moved, and the call may be made again */
	THRONG_IO,           /* a file could not be read or written */
	THRONG_INTERNAL      /* a fault in the library: close the engine */
};

/* Handles are never 0. A particle's belongs to the engine that gave it. */
typedef uint64_t throng_engine;
typedef uint64_t throng_particle;
typedef uint64_t throng_snapshot;

/* A column is a named array. A point takes three values: x, y and z. Ids, indexes and truths
 * are doubles too, which hold every id exactly. count is the number of values. */
typedef struct {
	const char *name;
	const double *values;
	size_t count;
} throng_column;

/* A description is a graph, a goal or a batch of particles: a JSON object of options, which may
 * be NULL, and columns. */
typedef struct {
	const char *options;
	const throng_column *columns;
	size_t count;
} throng_description;

/* A table is a result, row after row. It is valid until the next call on the same engine. */
typedef struct {
	const double *values;
	size_t rows, width;
} throng_table;

/* A view is the engine's own columns. A position is origin + (x, y, z)[row]. The memory stays
 * readable until throng_release, whatever becomes of the engine. Steps update it in place until
 * particles are added, born or removed, or a state is loaded; take a new view after those. */
typedef struct {
	const float *x, *y, *z;
	const int64_t *ids;
	size_t count;
	double origin[3];
	uint64_t hold;
} throng_view;

/* Returns the THRONG_VERSION that the library was built with. */
int throng_version(void);
/* Returns the message of this thread's last error. It is valid until the thread's next. */
const char *throng_message(void);

/* ---- Engines ---- */

/* Makes an empty engine. settings is a JSON object, such as {"travel": {"speed": 2}}, or NULL. */
int throng_new(const char *settings, throng_engine *engine);
int throng_close(throng_engine engine);
/* Changes the settings that the object names, and leaves the others. */
int throng_configure(throng_engine engine, const char *settings);
/* Replaces all that the engine holds by a scene file, at frame 0. set is NULL, or a JSON list
 * of keys as for --set, such as ["travel.speed=2"]. Afterwards throng_message holds the scene's
 * warnings, one to a line. */
int throng_load_scene(throng_engine engine, const char *path, const char *set);

/* Finds routes and moves every particle on by dt seconds. A scene that changes over time must be
 * stepped by its own frame time. If timeout is above 0 and routing takes more seconds than that,
 * the result is THRONG_INTERRUPTED, and the next call goes on with the work. */
int throng_step(throng_engine engine, double dt, double timeout);
/* Finds routes, and moves nothing. */
int throng_update(throng_engine engine);
/* Interrupts the call that another thread is making, if that is routing or reading a file. */
int throng_interrupt(throng_engine engine);

/* ---- The scene ---- */

int throng_set_graphs(throng_engine engine, const throng_description *graphs, size_t count);
/* Gives new positions to all the waypoints of a graph that has the option carry, by row. */
int throng_move_waypoints(throng_engine engine, int graph, const double *points, size_t count);
/* Replaces a goal, or adds one if index is the number of goals. */
int throng_set_goal(throng_engine engine, int index, const throng_description *goal);
/* course is a JSON object, or NULL for none. */
int throng_set_course(throng_engine engine, const char *course);
/* counters is a JSON list. */
int throng_set_counters(throng_engine engine, const char *counters);

/* A wall takes six values: its two ends. */
int throng_set_walls(throng_engine engine, const double *walls, size_t count);
int throng_add_walls(throng_engine engine, const double *walls, size_t count);
int throng_remove_walls(throng_engine engine, const double *walls, size_t count);

/* An edge takes two waypoint ids. A door shuts both ways, and a penalty is for one way. */
int throng_set_edges_open(throng_engine engine, int graph, const int64_t *edges, size_t count, int open);
int throng_set_waypoints_open(throng_engine engine, int graph, const int64_t *ids, size_t count, int open);
int throng_set_edge_penalties(throng_engine engine, int graph, const int64_t *edges, size_t count, const double *costs);
int throng_set_waypoint_penalties(throng_engine engine, int graph, const int64_t *ids, size_t count, const double *costs);

/* ---- Particles: each call changes all count of them, or none ---- */

/* particles and ids may each be NULL, or else have room for the whole batch. */
int throng_add(throng_engine engine, const throng_description *batch, throng_particle *particles, int64_t *ids);
int throng_find(throng_engine engine, const int64_t *ids, size_t count, throng_particle *particles);
int throng_remove(throng_engine engine, const throng_particle *particles, size_t count);
int throng_push(throng_engine engine, const throng_particle *particles, size_t count, const double *offsets);
int throng_teleport(throng_engine engine, const throng_particle *particles, size_t count, const double *positions);
int throng_retarget(throng_engine engine, const throng_particle *particles, size_t count, const double *targets);
int throng_clear_targets(throng_engine engine, const throng_particle *particles, size_t count);
int throng_assign_goal(throng_engine engine, const throng_particle *particles, size_t count, int goal);
int throng_assign_kind(throng_engine engine, const throng_particle *particles, size_t count, int kind);
int throng_set_speed_scales(throng_engine engine, const throng_particle *particles, size_t count, const double *scales);
int throng_set_locked(throng_engine engine, const throng_particle *particles, size_t count, int locked);
int throng_clear_reached(throng_engine engine, const throng_particle *particles, size_t count);
int throng_recover(throng_engine engine, const throng_particle *particles, size_t count);
/* Replaces what is left of itineraries. Each stop has an entry in particles, in the order of its
 * visits, and six values: x, y, z, a goal to go to instead or -1, the dwell and the leave time. */
int throng_set_stops(throng_engine engine, const throng_particle *particles, size_t count, const double *stops);

/* ---- Reading ---- */

int throng_positions(throng_engine engine, throng_view *view);
int throng_release(throng_view *view);
/* Reads the table with a name, such as "velocities" or "arrivals". */
int throng_read(throng_engine engine, const char *name, throng_table *table);
/* The waypoint ids, and the points, that a particle has still to pass. */
int throng_route(throng_engine engine, throng_particle particle, throng_table *ids);
int throng_path(throng_engine engine, throng_particle particle, throng_table *points);

/* ---- Queries. A cost is infinite where there is no route. ---- */

int throng_costs(throng_engine engine, int kind, const double *from, const double *to, size_t count, throng_table *costs);
int throng_cost_matrix(throng_engine engine, int kind, const double *from, size_t rows, const double *to, size_t columns, throng_table *costs);
/* These give a row for each waypoint: graph, id, x, y, z and a cost. For a route, that is the
 * cost of all of it, and for a nearest waypoint the distance. Where there is no nearest waypoint,
 * its graph is -1. A straightened route may have no rows: throng_costs tells it from no route. */
int throng_find_route(throng_engine engine, int kind, const double *from, const double *to, throng_table *waypoints);
int throng_reachable(throng_engine engine, int kind, const double *from, double limit, throng_table *waypoints);
int throng_nearest_waypoints(throng_engine engine, int kind, const double *points, size_t count, throng_table *waypoints);
/* These give a row for each particle found: the index of the point, and the particle's id. */
int throng_within(throng_engine engine, const double *points, size_t count, double radius, throng_table *found);
int throng_nearest(throng_engine engine, const double *points, size_t count, int k, throng_table *found);
/* 1 for each pair of points that no wall stands between, and otherwise 0. */
int throng_line_of_sight(throng_engine engine, const double *from, const double *to, size_t count, throng_table *clear);

/* ---- Saving ---- */

/* The file appears whole or not at all. That of a scene loads only into the same scene. */
int throng_save(throng_engine engine, const char *path);
int throng_load(throng_engine engine, const char *path);
/* If *snapshot is 0, this makes one; otherwise it reuses that one's memory. */
int throng_take_snapshot(throng_engine engine, throng_snapshot *snapshot);
int throng_restore(throng_engine engine, throng_snapshot snapshot);
int throng_close_snapshot(throng_snapshot snapshot);

#ifdef __cplusplus
}
#endif

#endif
