// Package mixed holds only a test, which drives the engine's public API with
// seeded random sequences of calls that mix its features.
//
// A sequence is drawn from the table of operations, and played on two engines
// that must agree bit for bit. After every call, each row of the table of
// invariants is checked. A failure prints its seed and the shortest list of calls
// that was found to fail in the same way.
//
//	go test ./internal/mixed -sequences 100000 -timeout 0
//	go test ./internal/mixed -first 1234 -sequences 1
//
// To add a feature, add a row to operations and keep what it sets in the scene.
// If it changes which routes are right, teach the oracle too. If it makes a
// promise of its own, add a row to invariants.
package mixed
