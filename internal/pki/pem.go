// Package pki knows kubeadm's certificates and kubeconfigs, and what becomes of those that are on a node already. It does no I/O.
package pki

import (
	"crypto"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"iter"
)

func blocks(text []byte) iter.Seq[*pem.Block] {
	return func(yield func(*pem.Block) bool) {
		for block, rest := pem.Decode(text); block != nil && yield(block); {
			block, rest = pem.Decode(rest)
		}
	}
}

// Certificates reads a PEM file as Kubernetes does. Without an error there is at least one, and the first is the file's own.
func Certificates(text []byte) ([]*x509.Certificate, error) {
	var all []*x509.Certificate
	for block := range blocks(text) {
		if block.Type != "CERTIFICATE" || len(block.Headers) > 0 {
			continue
		}
		certificate, err := x509.ParseCertificate(block.Bytes)
		if err != nil {
			return nil, fmt.Errorf("it holds a broken certificate: %w", err)
		}
		all = append(all, certificate)
	}
	if all == nil {
		return nil, errors.New("it holds no PEM certificate")
	}
	return all, nil
}

func privateKey(block *pem.Block) crypto.Signer {
	var key any
	var err error
	switch block.Type {
	case "RSA PRIVATE KEY":
		key, err = x509.ParsePKCS1PrivateKey(block.Bytes)
	case "EC PRIVATE KEY":
		key, err = x509.ParseECPrivateKey(block.Bytes)
	case "PRIVATE KEY":
		key, err = x509.ParsePKCS8PrivateKey(block.Bytes)
	}
	if signer, ok := key.(crypto.Signer); ok && err == nil {
		return signer
	}
	return nil
}

// PublicHalf returns the public half of the first private key in a PEM file. The private half goes no further.
func PublicHalf(text []byte) (crypto.PublicKey, error) {
	for block := range blocks(text) {
		if key := privateKey(block); key != nil {
			return key.Public(), nil
		}
	}
	return nil, errors.New("it holds no PEM private key, or one with a passphrase")
}

// PublicKeys reads a file such as sa.pub, in which private keys and certificates may stand for their public keys.
func PublicKeys(text []byte) ([]crypto.PublicKey, error) {
	var all []crypto.PublicKey
	for block := range blocks(text) {
		if key, err := x509.ParsePKIXPublicKey(block.Bytes); err == nil {
			all = append(all, key)
		} else if certificate, err := x509.ParseCertificate(block.Bytes); err == nil {
			all = append(all, certificate.PublicKey)
		} else if key := privateKey(block); key != nil {
			all = append(all, key.Public())
		}
	}
	if all == nil {
		return nil, errors.New("it holds no PEM public key")
	}
	return all, nil
}

// SameKey reports whether two public keys are one.
func SameKey(a, b crypto.PublicKey) bool {
	key, ok := a.(interface{ Equal(crypto.PublicKey) bool })
	return ok && key.Equal(b)
}
