package pages

import "golang.org/x/sys/unix"

const available = true

// advise takes addresses and not a slice, since the range may reach beyond any one allocation.
func advise(start, end uintptr) {
	_, _, _ = unix.Syscall(unix.SYS_MADVISE, start, end-start, unix.MADV_HUGEPAGE) // a refusal only costs speed
}
