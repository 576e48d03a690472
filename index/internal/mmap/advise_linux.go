package mmap

import (
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Populate maps the pages of data in one call, which costs less than a fault for every few.
// It is only advice: a kernel that lacks it, or a file that has shrunk, changes nothing.
func Populate(data []byte) {
	advise(unsafe.Pointer(unsafe.SliceData(data)), len(data), unix.MADV_POPULATE_READ)
}

// PreferHugePages asks that memory which is about to be filled come in huge pages, a fault for every 2 MiB.
func PreferHugePages[T any](items []T) {
	const worthwhile = 4 << 20 // less may hold no whole huge page
	if size := len(items) * int(unsafe.Sizeof(items[0])); size >= worthwhile {
		advise(unsafe.Pointer(unsafe.SliceData(items)), size, unix.MADV_HUGEPAGE)
	}
}

func advise(start unsafe.Pointer, length, advice int) {
	into := uintptr(start) % uintptr(os.Getpagesize())
	unix.Syscall(unix.SYS_MADVISE, uintptr(start)-into, into+uintptr(length), uintptr(advice))
}
