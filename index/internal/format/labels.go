package format

import (
	"cmp"

	"braid/index/internal/format/envelope"
	"braid/index/internal/format/payload"
	"braid/index/internal/format/wrapper"
	"braid/index/internal/scan"
	"braid/model"
)

// Labels are the names that a record's own line gives it. Any can be empty.
type Labels struct {
	Host, Program, Subsystem       string
	Namespace, Pod, UID, Container string // of the pod that wrote it, where an envelope says
	Kind                           model.Kind
}

// writer returns the labels that all the lines of l's stream share.
func (l *line) writer() Labels {
	labels := Labels{Host: string(l.Host), Program: wrapper.ProgramName(string(l.Program))}
	if l.enclosed {
		parts := &l.reader.Parts
		labels.Namespace, labels.Pod, labels.Container = string(parts[envelope.Namespace]), string(parts[envelope.Pod]), string(parts[envelope.Container])
		labels.Program = cmp.Or(labels.Program, labels.Container)
		if labels.Pod != "" {
			labels.UID = string(parts[envelope.UID])
		}
	}
	return labels
}

// writerHash covers all but the subsystem.
func (l *Labels) writerHash() uint64 {
	sum := scan.Hash(scan.Hash(uint64(l.Kind), scan.BytesOf(l.Host)), scan.BytesOf(l.Program))
	if l.Namespace != "" || l.Pod != "" || l.Container != "" {
		for _, name := range [...]string{l.Namespace, l.Pod, l.UID, l.Container} {
			sum = scan.Hash(sum, scan.BytesOf(name))
		}
	}
	return sum
}

// labelsOf returns the index in p.Labels for the record that l starts.
func (p *Parser) labelsOf(s *stream, l *line) uint32 {
	var labels Labels
	switch {
	case l.Header.Format == &payload.Audit:
		labels = s.writer
		if labels.Kind = model.KindAudit; l.Kind == wrapper.None || l.Kind == wrapper.Envelope {
			labels.Program = "audit"
		}
	case s.combined && l.hasHeader():
		labels = s.writer
		labels.Program = cmp.Or(componentOf(l), labels.Program)
	case l.Kind != wrapper.None || l.enclosed || l.hasHeader() || s.writer.Program == "":
		return p.intern(&s.writer, s.writerHash, l.Subsystem)
	case scan.HasPrefix(l.Payload, "-- "): // a boot marker is about the host of the line before it
		labels = Labels{Host: s.writer.Host, Program: "journal"}
	default: // prose after a pasted journal has no labels
	}
	return p.intern(&labels, labels.writerHash(), l.Subsystem)
}

func (p *Parser) intern(writer *Labels, writerHash uint64, subsystem []byte) uint32 {
	key := scan.Hash(writerHash, subsystem)
	id, ok := p.labelID[key]
	if !ok {
		id, p.Labels = uint32(len(p.Labels)), append(p.Labels, *writer)
		p.Labels[id].Subsystem, p.labelID[key] = string(subsystem), id
	}
	return id
}
