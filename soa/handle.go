package soa

import (
	"encoding/binary"
	"fmt"
	"strconv"
)

// A Handle names one particle for as long as it is in its Store, and nothing
// after that. The zero Handle names no particle.
type Handle struct{ slot, generation uint32 }

// Uint64 returns the handle as one number. That of the zero Handle is 0.
func (h Handle) Uint64() uint64 { return uint64(h.generation)<<32 | uint64(h.slot) }

// HandleFromUint64 undoes [Handle.Uint64]. Any other number gives a stale handle, or that
// of some other particle.
func HandleFromUint64(number uint64) Handle { return Handle{uint32(number), uint32(number >> 32)} }

// MarshalText writes the handle's number in decimal. In JSON that is a string, which a
// reader cannot round as it might a number.
func (h Handle) MarshalText() ([]byte, error) { return strconv.AppendUint(nil, h.Uint64(), 10), nil }

// UnmarshalText undoes MarshalText.
func (h *Handle) UnmarshalText(text []byte) error {
	number, err := strconv.ParseUint(string(text), 10, 64)
	if err != nil {
		return fmt.Errorf("%q is not a handle: give the whole number that MarshalText wrote", text)
	}
	*h = HandleFromUint64(number)
	return nil
}

// MarshalBinary writes the handle's number in 8 bytes, the lowest first.
func (h Handle) MarshalBinary() ([]byte, error) {
	return binary.LittleEndian.AppendUint64(nil, h.Uint64()), nil
}

// UnmarshalBinary undoes MarshalBinary.
func (h *Handle) UnmarshalBinary(data []byte) error {
	if len(data) != 8 {
		return fmt.Errorf("%d bytes are not a handle: give the 8 that MarshalBinary wrote", len(data))
	}
	*h = HandleFromUint64(binary.LittleEndian.Uint64(data))
	return nil
}
