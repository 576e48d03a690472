package logfmt

var quotedEscapes = [256]byte{'\n': 'n', '\t': 't', '\r': 'r', '"': '"', '\\': '\\'}

// AppendField appends " key=value" to a message, in quotes where the value would not read as one word.
func AppendField(message []byte, key, value string) []byte {
	message = append(AppendKey(message, key), value...)
	needsQuotes, escapes := value == "", false
	for i := range len(value) {
		needsQuotes = needsQuotes || value[i] == ' '
		if escapes = quotedEscapes[value[i]] != 0; escapes {
			break
		}
	}
	if !needsQuotes && !escapes {
		return message
	}
	message = append(message[:len(message)-len(value)], '"')
	if !escapes {
		return append(append(message, value...), '"')
	}
	for i := range len(value) {
		if c := value[i]; quotedEscapes[c] != 0 {
			message = append(message, '\\', quotedEscapes[c])
		} else {
			message = append(message, c)
		}
	}
	return append(message, '"')
}

// AppendKey appends " key=".
func AppendKey(message []byte, key string) []byte {
	return append(append(AppendSpace(message), key...), '=')
}

// AppendSpace appends a space, unless the message is still empty.
func AppendSpace(message []byte) []byte {
	if len(message) == 0 {
		return message
	}
	return append(message, ' ')
}
