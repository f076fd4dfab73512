package rewrite

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/kubeadm-lint/kubeadm-lint/internal/catalog"
	"github.com/kubeadm-lint/kubeadm-lint/internal/input"
	"github.com/kubeadm-lint/kubeadm-lint/internal/model"
	"github.com/kubeadm-lint/kubeadm-lint/internal/yamldoc"
)

const (
	defaultControlPlaneTimeout = 4 * time.Minute
	ecdsaGate                  = "featureGates.PublicKeysECDSA"
	algorithmField             = "encryptionAlgorithm"
)

// migration is a file on its way to v1beta4. Its steps touch the same lines, so each is committed before the next.
type migration struct {
	*draft
	// original gives the changes their lines.
	original *input.File
	changes  []Change
}

// Migrate turns kubeadm's v1beta3 documents into v1beta4 with the same settings. With an error, nothing is changed.
func Migrate(in Input) (Result, error) {
	unchanged := Result{Content: in.Content}
	file := in.parse()
	if !file.IsForeign() && !file.ByKubeadm && !slices.ContainsFunc(file.Parts, isOld) {
		return unchanged, nil
	}
	if err := checkMigratable(file); err != nil || !slices.ContainsFunc(file.Parts, isOld) {
		return unchanged, err
	}
	if err := checkSize(file); err != nil {
		return unchanged, err
	}
	m := &migration{draft: newDraft(in, in.parse()), original: file}
	// The API version comes last, since it tells the other steps which documents are theirs.
	for _, step := range []func() error{m.arguments, m.discoveryTimeout, m.makeRoomForTimeout, m.controlPlaneTimeout, m.keyAlgorithm, m.apiVersions} {
		err := step()
		if err == nil && len(m.effects) > 0 {
			m.draft, err = m.commit()
		}
		if err != nil {
			return unchanged, err
		}
	}
	slices.SortStableFunc(m.changes, func(a, b Change) int { return a.Line - b.Line })
	return Result{m.input.Content, m.changes}, nil
}

func isOld(part input.Part) bool { return part.APIVersion == input.V1beta3 }

func checkMigratable(file *input.File) error {
	if err := checkEditable(file); err != nil {
		return err
	}
	if !file.ByKubeadm {
		return errors.New("it is not a configuration of kubeadm")
	}
	kinds := map[string]bool{}
	for _, part := range file.Parts {
		line := part.Root.Pos.Line
		switch {
		case len(part.Problems) > 0:
			return fmt.Errorf("line %d is faulty YAML, which linting the file explains", part.Problems[0].Pos.Line)
		case !input.IsKubeadmKind(part.Kind) && part.Group() != input.KubeadmGroup:
		case kinds[part.Kind]:
			return fmt.Errorf("the document at line %d is the second of its kind", line)
		case !slices.ContainsFunc(catalog.KindsNamed(part.Kind), func(k catalog.Kind) bool { return k.APIVersion == part.APIVersion }):
			return fmt.Errorf("the document at line %d is not of a kind of v1beta3 or later; "+
				"for an older one, first run 'kubeadm config migrate' of its own release", line)
		}
		kinds[part.Kind] = true
	}
	return nil
}

// old returns the node at a path of a v1beta3 document. It is absent if the file has no such document.
func (m *migration) old(kind, path string) *yamldoc.Node {
	if part := m.part(kind); part != nil && isOld(*part) {
		return part.Root.At(path)
	}
	return &yamldoc.Node{}
}

func (m *migration) note(kind, path, message string) {
	line := partOf(m.original, kind).Root.At(path).KeyPos.Line
	m.changes = append(m.changes, Change{Line: line, Path: path, Message: message})
}

func (m *migration) arguments() error {
	for _, list := range model.ArgLists {
		args := m.old(list.Kind, list.Path)
		if args.Kind != yamldoc.Map {
			continue
		}
		if entry, twice := spelledTwice(args); twice {
			return fmt.Errorf("line %d repeats a flag in another spelling; keep one of the two", entry.KeyPos.Line)
		}
		m.listArgs(args)
		m.note(list.Kind, list.Path, "now a list of names and values")
	}
	return nil
}

func moveFrom(kind string) model.Move {
	return model.Moves[slices.IndexFunc(model.Moves, func(move model.Move) bool { return move.FromKind == kind })]
}

func (m *migration) discoveryTimeout() error {
	move := moveFrom(input.JoinKind)
	timeout := m.old(move.FromKind, move.From)
	if !timeout.IsSet() {
		m.dropIdle(move.FromKind, timeout)
		return nil
	}
	return m.relocate(move, timeout)
}

// dropIdle removes a field that v1beta4 lacks and that has no effect.
func (m *migration) dropIdle(kind string, n *yamldoc.Node) {
	if n.Kind != yamldoc.Absent {
		m.remove(n)
		m.note(kind, n.Path(), "removed, as it asks for the default")
	}
}

func (m *migration) relocate(move model.Move, n *yamldoc.Node) error {
	to, ok := findVacancy(m.part(move.ToKind).Root, move.To)
	if !ok {
		return fmt.Errorf("both %s and %s are set; keep one of the two", move.From, move.To)
	}
	m.move(n, to)
	m.note(move.FromKind, move.From, "moved to "+move.To+" of the "+move.ToKind)
	return nil
}

// asksForDefault allows for zero, which kubeadm passes over.
func asksForDefault(timeout *yamldoc.Node) bool {
	duration, ok := timeout.Duration()
	return !timeout.IsSet() || ok && (duration == 0 || duration == defaultControlPlaneTimeout)
}

// makeRoomForTimeout adds the InitConfiguration that kubeadm implied, where a timeout has to go there.
func (m *migration) makeRoomForTimeout() error {
	move := moveFrom(input.ClusterKind)
	if asksForDefault(m.old(move.FromKind, move.From)) || m.part(move.ToKind) != nil {
		return nil
	}
	last := m.file.Parts[len(m.file.Parts)-1]
	end := m.lineEnd(m.offset(yamldoc.Position{Line: last.FirstLine, Column: 1}) + len(strings.TrimRight(last.Text, "\r\n")))
	document := "\n---\napiVersion: " + input.V1beta4 + "\nkind: " + move.ToKind
	m.insert(end, strings.ReplaceAll(document, "\n", m.newline(end)))
	m.expect(func() {
		m.file.Parts = append(m.file.Parts, input.Part{Document: (&yamldoc.Source{Text: document}).Whole()})
	})
	return nil
}

func (m *migration) controlPlaneTimeout() error {
	move := moveFrom(input.ClusterKind)
	timeout, init := m.old(move.FromKind, move.From), m.part(move.ToKind)
	duration, _ := timeout.Duration()
	if asksForDefault(timeout) && (duration == 0 || init == nil || init.Root.At(move.To).Kind != yamldoc.Absent) {
		m.dropIdle(move.FromKind, timeout)
		return nil
	}
	// kubeadm's own conversion gives a JoinConfiguration in the same file the timeout too.
	if join := m.part(input.JoinKind); join != nil && !asksForDefault(timeout) {
		if to, ok := findVacancy(join.Root, move.To); ok {
			m.add(to, timeout)
		}
	}
	return m.relocate(move, timeout)
}

// keyAlgorithm replaces a gate that went with v1beta3.
func (m *migration) keyAlgorithm() error {
	gate := m.old(input.ClusterKind, ecdsaGate)
	if gate.Kind != yamldoc.Bool {
		return nil
	}
	to, ok := findVacancy(gate.Root(), algorithmField)
	switch {
	case !ok:
		return fmt.Errorf("both %s and %s are set; keep one of the two", ecdsaGate, algorithmField)
	case gate.IsFalse():
		m.dropIdle(input.ClusterKind, gate)
	default:
		m.remove(gate)
		m.add(to, gate.Instead(yamldoc.String, "ECDSA-P256"))
		m.note(input.ClusterKind, ecdsaGate, "replaced by "+algorithmField+": ECDSA-P256")
	}
	return nil
}

func (m *migration) apiVersions() error {
	for _, part := range m.file.Parts {
		for _, entry := range part.Root.Entries() {
			if isOld(part) && strings.EqualFold(entry.Name, "apiVersion") {
				m.setString(entry, input.V1beta4)
				m.note(part.Kind, entry.Name, "now "+input.V1beta4+", which kubeadm reads from 1.31")
			}
		}
	}
	return nil
}
