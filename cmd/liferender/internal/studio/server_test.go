package studio

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"mime/multipart"
	"net/http"
	"strings"
	"testing"

	"github.com/liferender/liferender/cmd/liferender/internal/settings"
)

// start serves a studio until the test ends, after any changes to it.
func start(t *testing.T, changes ...func(*Server)) *Server {
	t.Helper()
	s, err := Listen(0, "")
	check(t, err)
	for _, change := range changes {
		change(s)
	}
	done := make(chan error)
	go func() { done <- s.Serve(t.Context()) }()
	t.Cleanup(func() { check(t, <-done) })
	return s
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type typed = map[string]string

// renderRequest returns a request with one value for each setting. A file is its seed.
func renderRequest(ctx context.Context, t *testing.T, s *Server, single typed, file upload) *http.Request {
	t.Helper()
	values := settings.Values{}
	for name, value := range single {
		values.Set(name, value)
	}
	if file.name != "" {
		values.Set("seed", file.name)
	}
	return formRequest(ctx, t, s.URL()+"render", values, file)
}

func formRequest(ctx context.Context, t *testing.T, url string, values settings.Values, files ...upload) *http.Request {
	t.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	part, err := form.CreateFormField("settings")
	check(t, errors.Join(err, json.NewEncoder(part).Encode(values)))
	for _, file := range files {
		if file.name != "" {
			part, err = form.CreateFormFile("attachment", file.name)
			check(t, err)
			_, err = part.Write(file.content)
			check(t, err)
		}
	}
	check(t, form.Close())
	r, err := http.NewRequestWithContext(ctx, http.MethodPost, url, &body)
	check(t, err)
	r.Header.Set("Content-Type", form.FormDataContentType())
	return r
}

// fetch returns the status, the header and the body of an answer.
func fetch(t *testing.T, r *http.Request) (int, http.Header, []byte) {
	t.Helper()
	response, err := http.DefaultClient.Do(r)
	check(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	check(t, err)
	return response.StatusCode, response.Header, body
}

func get(t *testing.T, s *Server, path string) *http.Request {
	t.Helper()
	r, err := http.NewRequest(http.MethodGet, s.URL()+path, nil)
	check(t, err)
	return r
}

// An answer is the events of a render laid over each other, with the patches
// and the pieces of the file gathered.
type answer struct {
	event
	status  int
	patches []patch
	file    []byte
}

func ask(t *testing.T, s *Server, values typed, file upload) answer {
	t.Helper()
	return answerTo(t, renderRequest(t.Context(), t, s, values, file))
}

// askFor asks as the page does, with lists of values and any number of files.
func askFor(t *testing.T, s *Server, job string, values settings.Values, files ...upload) answer {
	t.Helper()
	return answerTo(t, formRequest(t.Context(), t, s.URL()+job, values, files...))
}

func answerTo(t *testing.T, r *http.Request) answer {
	t.Helper()
	status, _, body := fetch(t, r)
	a := answer{status: status}
	for line := range bytes.Lines(body) {
		a.Patch, a.Piece = nil, nil
		check(t, json.Unmarshal(line, &a.event))
		if a.Patch != nil {
			a.patches = append(a.patches, *a.Patch)
		}
		a.file = append(a.file, a.Piece...)
	}
	return a
}

func (a answer) wantFile(t *testing.T) {
	t.Helper()
	if a.Problem != nil || a.Size == "" {
		t.Fatalf("no file, and the problem %+v", a.Problem)
	}
}

func (a answer) wantProblem(t *testing.T, setting, words string) {
	t.Helper()
	if a.Size != "" || a.Problem == nil || a.Problem.Setting != setting || !strings.Contains(a.Problem.Message, words) {
		t.Errorf("got the size %q and the problem %+v, want one about %q that says %q", a.Size, a.Problem, setting, words)
	}
}
