package probe

import (
	"context"
	"os"
)

// MeasureFiles adds up the sizes of the files in and below a directory.
func MeasureFiles(ctx context.Context, dir string) (total uint64, _ error) {
	paths, err := ListFiles(ctx, dir)
	for _, path := range paths {
		if info, gone := os.Lstat(path); gone == nil {
			total += uint64(info.Size())
		}
	}
	return total, err
}
