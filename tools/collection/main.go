// Command collection builds the Ansible collection's tarball. The same source and Go version give the same bytes.
package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// Galaxy takes no tarball above 20 MB.
const (
	largestBinary  = 14_000_000
	largestTarball = 18_000_000
)

func main() {
	platforms := flag.String("platforms", "linux/amd64,linux/arm64,darwin/arm64", "the platforms to carry a binary for")
	out := flag.String("out", "dist", "the directory for the tarball")
	flag.Parse()
	if err := run(strings.Split(*platforms, ","), *out); err != nil {
		fmt.Fprintln(os.Stderr, "collection:", err)
		os.Exit(1)
	}
}

func run(platforms []string, out string) error {
	info, err := readGalaxy()
	if err != nil {
		return err
	}
	files, err := readSource(info.BuildIgnore)
	if err != nil {
		return err
	}
	id := buildID(files)
	files = append(files, file{name: "libexec/build-id", content: []byte(id + "\n")})
	for _, platform := range platforms {
		binary, err := compile(platform, id)
		if err != nil {
			return err
		}
		if err := checkSize(binary.name, binary.content, largestBinary); err != nil {
			return err
		}
		files = append(files, binary)
	}
	notices, err := thirdPartyNotices(platforms)
	if err != nil {
		return err
	}
	tarball, err := pack(info, append(files, notices))
	if err != nil {
		return err
	}
	path := filepath.Join(out, fmt.Sprintf("%s-%s-%s.tar.gz", info.Namespace, info.Name, info.Version))
	if err := checkSize(path, tarball, largestTarball); err != nil {
		return err
	}
	if err := os.MkdirAll(out, 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, tarball, 0o644)
}

func checkSize(name string, content []byte, limit int) error {
	if len(content) > limit {
		return fmt.Errorf("%s has %d bytes, and may have %d", name, len(content), limit)
	}
	fmt.Printf("%5.1f MB  %s\n", float64(len(content))/1e6, name)
	return nil
}
