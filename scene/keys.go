package scene

import "github.com/throng-sim/throng/internal/document"

const groupKeys = "file points channels columns "

// schema lists every key of a scene file.
var schema = document.Schema{
	"":                      "version fps start_frame frames seed up coordinates origin search_budget keep_routes route_index route_index_mb",
	"graph":                 groupKeys + "name connect_radius max_neighbours edges edge_channels edge_columns one_way cost_channel direction_channel shape_channel speed_channel lanes_channel in_order ways missing_nodes floor spacing step carry reroute_every surface same_frame",
	"graph.change":          "frame points channels close open close_edges open_edges",
	"particles":             groupKeys + "count box scatter birth same_frame",
	"target":                groupKeys + "name mode selection position lines unreachable on_arrival follow safe_distance stops same_frame",
	"target.change":         "frame points channels position",
	"path":                  "move_to_path attach invert relative_position relative_position_var smooth smooth_samples spread straighten walls",
	"travel":                "speed speed_var velocity_blend jam_density",
	"cost":                  "reference_weight",
	"cost.turn":             "weight ramp",
	"cost.custom":           "channel",
	"cost.modifier":         "source channel weight local_weight curve",
	"kind":                  "name graphs traversable_tags tag_cost_multipliers tag_entry_costs tag_penalties tag_speeds priority layer avoids",
	"avoidance":             "model radius height neighbour_distance max_neighbours time_gap time_horizon wall_time_horizon walls",
	"avoidance.crowded":     "density_threshold return_after_being_pushed_away",
	"congestion":            "interval",
	"counter":               "name line height",
	"course":                "file closed laps reverse segments start end",
	"course.checkpoint":     "id name position radius waypoint graph radius_scale normal visible use_as_split recovery reverse_recovery side_padding fields",
	"course.start_position": "name position rotation",
	"output":                "columns width usd_types channels",
	"display":               "show_paths path_color",
}
