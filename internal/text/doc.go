// Package text handles what people type and what their tools save.
//
//   - Turn a file in any common encoding into UTF-8: [Decode]; as a stream, [NewReader] and [String].
//   - Suggest the name that was meant: [Nearest].
//   - Read a number: [ScanFloat] for the plain form, quickly; [ParseFloat] for any.
//   - Print a number: [AppendFloat]; a float32 offset from an origin, [AppendOffset].
package text
