// Package write saves results in formats that other tools open.
// docs/formats.md describes the files.
//
//   - Stream a run's frames to CSV, PLY or USD: [NewFrames], defer
//     [Frames.Discard], [Frames.Write] for each [Frame], and [Frames.Close].
//   - Write any table as CSV: [NewTable].
//   - Write paths as OBJ polylines: [NewPolylines].
//   - Write a graph as a mesh of edges: [GraphOBJ], [GraphPLY].
//   - Pick a format from an output's name: [FormatOf].
//
// Frames makes its own files. The rest take an [io.Writer], such as the one
// from safefile.Write, and buffer what they write.
package write
