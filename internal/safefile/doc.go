// Package safefile writes a file that appears whole or not at all.
//
//   - Write a file in one call: [Write].
//   - Write it bit by bit: [Create], defer [File.Discard], and end with [File.Commit].
//   - Replace several files together: [File.Seal] them all, then commit them.
//   - Refuse a bad name before long work: [Check].
//   - Clear what a killed run left: [RemoveLeftovers].
//
// The bytes go to a hidden file beside the output, which is renamed at the
// end, so an error, a full disk or a cancelled context leaves an older output
// as it was. A symbolic link is followed and stays a link. A device or a pipe
// is written directly. Nothing waits for the disk, so a power cut is not covered.
package safefile
