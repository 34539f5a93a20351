// Package soa stores particles as a structure of arrays, and moves them.
//
//   - Add and remove particles, and find them again: [Store], [Handle].
//   - Keep a value of your own for each particle: [Column].
//   - Move every particle along its present leg: [Legs], [Legs.Advance].
//   - Choose the instruction set: [Kernel].
//
// A store is cut into shards of [ShardSize] rows. Different rows may be read
// and written concurrently; adding, removing and attaching may not.
package soa
