package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"
)

// listing is an entry of FILES.json.
type listing struct {
	Name         string  `json:"name"`
	Type         string  `json:"ftype"`
	ChecksumType *string `json:"chksum_type"`
	Checksum     *string `json:"chksum_sha256"`
	Format       int     `json:"format"`
}

func (f file) listing() listing {
	return listing{f.name, "file", new("sha256"), new(fmt.Sprintf("%x", sha256.Sum256(f.content))), 1}
}

// pack writes what `ansible-galaxy collection build` does, less the times that would make each build differ.
func pack(info galaxy, files []file) ([]byte, error) {
	slices.SortFunc(files, func(a, b file) int { return strings.Compare(a.name, b.name) })
	dirs := directories(files)
	manifests, err := manifestsOf(info, dirs, files)
	if err != nil {
		return nil, err
	}

	var out bytes.Buffer
	zipper := gzip.NewWriter(&out)
	archive := tar.NewWriter(zipper)
	modified := time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)
	for _, dir := range dirs {
		err = errors.Join(err, archive.WriteHeader(&tar.Header{Typeflag: tar.TypeDir, Name: dir + "/", Mode: 0o755, ModTime: modified}))
	}
	for _, f := range append(manifests, files...) {
		header := &tar.Header{Name: f.name, Size: int64(len(f.content)), Mode: 0o644, ModTime: modified}
		if f.executable {
			header.Mode = 0o755
		}
		headerErr := archive.WriteHeader(header)
		_, contentErr := archive.Write(f.content)
		err = errors.Join(err, headerErr, contentErr)
	}
	err = errors.Join(err, archive.Close(), zipper.Close())
	return out.Bytes(), err
}

func directories(files []file) (dirs []string) {
	for _, f := range files {
		for dir := path.Dir(f.name); dir != "."; dir = path.Dir(dir) {
			dirs = append(dirs, dir)
		}
	}
	slices.Sort(dirs)
	return slices.Compact(dirs)
}

// manifestsOf returns MANIFEST.json and FILES.json.
func manifestsOf(info galaxy, dirs []string, files []file) ([]file, error) {
	var listings []listing
	for _, dir := range append([]string{"."}, dirs...) {
		listings = append(listings, listing{Name: dir, Type: "dir", Format: 1})
	}
	for _, f := range files {
		listings = append(listings, f.listing())
	}
	content, err := json.MarshalIndent(map[string]any{"files": listings, "format": 1}, "", " ")
	if err != nil {
		return nil, err
	}
	list := file{name: "FILES.json", content: content}

	info.BuildIgnore = nil
	collection := struct {
		galaxy
		Dependencies  struct{} `json:"dependencies"`
		LicenseFile   *string  `json:"license_file"`
		Documentation *string  `json:"documentation"`
		Homepage      *string  `json:"homepage"`
		Issues        *string  `json:"issues"`
	}{galaxy: info}
	content, err = json.MarshalIndent(map[string]any{"collection_info": collection, "file_manifest_file": list.listing(), "format": 1}, "", " ")
	return []file{{name: "MANIFEST.json", content: content}, list}, err
}
