package bundle

import (
	"bytes"
	"cmp"
	"errors"

	"braid/index/internal/bundle/layout"
	"braid/index/internal/jsonwalk"
	"braid/model"
)

// AKS Periscope puts a container's whole log in one string of a JSON document, in a file with no extension:
//
//	{"name":"POD","ready":"1/1","status":"Running","restart":0,"age":1,"containerName":"web","containerLog":"one\ntwo\n"}

func isPeriscopeLog(head []byte) bool {
	return bytes.HasPrefix(head, []byte(`{"name":`)) && bytes.Contains(head, []byte(`"containerLog":`))
}

// readPeriscopeLog unpacks the string as if it were compressed, so lines and offsets are those of the log itself.
func (r *reader) readPeriscopeLog(f *fileResult, c content) error {
	document, err := r.borrow(c)
	// Every node's collector asks the API for the same pods.
	writer := &layout.PathInfo{FromAnyNode: true}
	var log []byte
	members := jsonwalk.Members(document)
	for members.Next() {
		switch string(members.Key) {
		case "name":
			writer.Pod = string(members.Value)
		case "containerName":
			writer.Container = string(members.Value)
		case "containerLog":
			log = jsonwalk.AppendUnescaped(nil, members.Value)
		}
	}
	if !members.Closed() {
		if key, value := members.CutOff(); string(key) == "containerLog" {
			log = jsonwalk.AppendUnescaped(nil, bytes.TrimPrefix(value, []byte(`"`)))
		}
		err = cmp.Or(err, errors.New("its JSON is cut off"))
	}
	if len(log) == 0 {
		f.skip(isEmpty)
		return err
	}
	text, spoolErr := r.keep(content{Reader: bytes.NewReader(log), size: int64(len(log))})
	if len(text) > 0 {
		f.Status, f.parts = model.SourceRead, []part{{Source: Source{Data: text}, writer: writer}}
	}
	return cmp.Or(err, spoolErr)
}
