// Package peak measures a process's memory. It imports nothing of Throng's, so that the module
// peers can build it into the first release too.
package peak

// Bytes returns the most memory that the process has had resident, or 0 if the system will not say.
func Bytes() int64 { return resident() }
