// Package read loads data files: tables, PLY, OBJ, Moving AI maps and scenarios,
// OpenStreetMap and GeoJSON, plain or in gzip or bzip2. docs/formats.md lists the
// forms that it accepts.
//
//   - Load waypoints, particles, targets or walls: [Points].
//   - Load an edge table: [Edges].
//   - Say what is in a file of either kind: [Describe].
//   - Use a channel: [Columns.Find], then [Column.Numbers]; for names, Column.Text.
//   - Tell an empty cell from a 0: [Column.IsEmpty].
//   - Take a file's own edges for the graph: [Data.Weld], and [Column.Directions].
//   - Point at a row in a message of your own: [Data.Line].
//
// A file is read whole or not at all. Every fault in one is an [*Error], with
// the file, the line, the cause and the mend. A fault in a channel is held back
// until Column.Numbers is called, so that a column that nobody uses cannot stop a run.
package read
