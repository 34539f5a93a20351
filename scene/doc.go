// Package scene turns a scene file into a running engine. docs/scenes.md
// describes the file.
//
//   - Read a scene and its data: [Load]; change keys on the way with [Options].
//   - Read a graph and its walls without a scene: [LoadGraph].
//   - Edit it: the fields of [Scene].
//   - Play it: [Scene.Start], then [Run.Next] for each frame, and [Run.Close].
//   - Play a share of its particles: [Shard].
package scene
