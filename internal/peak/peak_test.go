package peak

import (
	"bytes"
	"runtime"
	"runtime/debug"
	"testing"
)

func TestPeakOutlastsTheMemory(t *testing.T) {
	const size = 32 << 20
	runtime.KeepAlive(bytes.Repeat([]byte{1}, size))
	debug.FreeOSMemory()
	if got := Bytes(); got < size || got > 32*size {
		t.Errorf("the peak is %d bytes, after filling %d", got, size)
	}
}
