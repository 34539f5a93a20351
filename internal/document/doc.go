// Package document holds a TOML file as a tree in which every value knows its
// line, so that a fault can be shown where it was typed.
//
//   - Read a file: [Read], or [Parse] for bytes.
//   - Change a key from the command line: [Document.Set].
//   - Find unknown keys: [Schema], [Document.CheckKeys].
//   - Ask go-toml whether the file is valid: [Document.Invalid].
//   - Take values out: [Document.Root], [Value.Key], [Value.Number] and the like.
//   - Blame a value: [Value.Fail].
//
// A document keeps its first fault for [Document.Err], and a faulty value reads
// as its default. So a decoder need only check before it does real work.
package document
