// Package command does the work of the throng command. docs/commands.md
// describes what each part writes.
//
//   - Load a scene, with progress and warnings: [Console.Load].
//   - Simulate it: [Run].
//   - Look at frame 0: [Routes], [Graph], [Field].
//   - Describe a data file: [Info].
//   - Tell a wrong call from bad input: [UsageError].
package command
