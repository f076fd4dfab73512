// Command oracle puts files through the loaders and validators of one release, thousands in the time that an API server takes to start.
//
// It reads a JSON list of {"Reader", "Path"}, and prints a list with each refusal, or "" for a file that is accepted.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"reflect"

	"k8s.io/klog/v2"

	"github.com/kubeadm-lint/kubeadm-lint/tools/catalog/probe/emit"
)

var readers = map[string]func(ctx context.Context, path string) error{
	"admission":      readAdmission,
	"audit":          readAudit,
	"authentication": readAuthentication,
	"authorization":  readAuthorization,
	"credentials":    readCredentials,
	"egress":         readEgress,
	"encryption":     readEncryption,
	"patch":          readPatch,
	"scheduler":      readScheduler,
	"tracing":        readTracing,
}

func main() {
	klog.LogToStderr(false)
	klog.SetOutput(io.Discard)
	klog.OsExit = func(int) { panic("a fatal message, as for a file that does not exist") }

	var questions []struct{ Reader, Path string }
	emit.Check(json.NewDecoder(os.Stdin).Decode(&questions))
	refusals := make([]string, len(questions))
	for i, question := range questions {
		refusals[i] = ask(readers[question.Reader], question.Path)
	}
	emit.Check(json.NewEncoder(os.Stdout).Encode(refusals))
}

func ask(read func(context.Context, string) error, path string) (refusal string) {
	defer func() {
		if crash := recover(); crash != nil {
			refusal = fmt.Sprint("panic: ", crash)
		}
	}()
	// A context that is already over keeps the readers from waiting for their peers.
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	if err := read(ctx, path); err != nil {
		return err.Error()
	}
	return ""
}

// callPadded calls a function to which later releases add parameters, with zero values for those.
// It returns the first result, and the last as an error.
func callPadded(function any, args ...any) (any, error) {
	f := reflect.ValueOf(function)
	values := make([]reflect.Value, f.Type().NumIn())
	for i := range values {
		if values[i] = reflect.Zero(f.Type().In(i)); i < len(args) {
			values[i] = reflect.ValueOf(args[i])
		}
	}
	results := f.Call(values)
	err, _ := results[len(results)-1].Interface().(error)
	return results[0].Interface(), err
}
