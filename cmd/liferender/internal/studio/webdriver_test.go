package studio

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/liferender/liferender/internal/base/testenv"
)

// A webDriver is a driver that sends WebDriver's commands, by their names in Marionette.
// Each decodes its value into result, unless that is nil.
type webDriver func(command string, parameters, result any) error

// A firefox speaks Marionette: WebDriver's commands as JSON,
// each after its length and a colon.
type firefox struct {
	conn net.Conn
	in   *bufio.Reader
}

// openFirefox starts a headless browser, which can look up no host.
func openFirefox(t *testing.T) *tab {
	program, profile := testenv.Program(t, "firefox-esr"), t.TempDir()
	b := &tab{t: t, downloads: t.TempDir()}
	b.server, b.address = host(t)
	var preferences strings.Builder
	for name, value := range map[string]string{
		"marionette.port": "0", "browser.download.folderList": "2", "browser.download.dir": strconv.Quote(b.downloads),
		"browser.download.alwaysOpenPanel": "false", "network.dns.disabled": "true",
	} {
		fmt.Fprintf(&preferences, "user_pref(%q, %s);\n", name, value)
	}
	check(t, os.WriteFile(filepath.Join(profile, "user.js"), []byte(preferences.String()), 0o600))
	cmd := exec.Command(program, "--headless", "--marionette", "--no-remote", "--profile", profile)
	cmd.Env = append(os.Environ(), "HOME="+profile)
	check(t, cmd.Start())
	f := new(firefox)
	t.Cleanup(func() {
		// Killed, it would leave children that go on writing to the profile.
		if f.conn == nil || f.call("Marionette:Quit", struct{}{}, nil) != nil {
			_ = cmd.Process.Kill() // it may have gone
		}
		_ = cmd.Wait() // how it ends is of no account
	})

	var port []byte
	for deadline := time.Now().Add(time.Minute); len(port) == 0; time.Sleep(50 * time.Millisecond) {
		if port, _ = os.ReadFile(filepath.Join(profile, "MarionetteActivePort")); time.Now().After(deadline) {
			t.Fatal("Firefox does not start")
		}
	}
	conn, err := net.Dial("tcp", "127.0.0.1:"+strings.TrimSpace(string(port)))
	check(t, err)
	f.conn, f.in, b.driver = conn, bufio.NewReader(conn), webDriver(f.call)
	_, err = f.read() // its greeting
	check(t, errors.Join(err, conn.SetDeadline(time.Now().Add(5*time.Minute)), f.call("WebDriver:NewSession", struct{}{}, nil)))
	return b
}

func (f *firefox) read() ([]byte, error) {
	var size int
	if _, err := fmt.Fscanf(f.in, "%d:", &size); err != nil {
		return nil, err
	}
	message := make([]byte, size)
	_, err := io.ReadFull(f.in, message)
	return message, err
}

func (f *firefox) call(command string, parameters, result any) error {
	request, err := json.Marshal([]any{0, 1, command, parameters})
	if err != nil {
		return err
	}
	if _, err := fmt.Fprintf(f.conn, "%d:%s", len(request), request); err != nil {
		return err
	}
	message, err := f.read()
	var failure *struct{ Message string }
	if err := errors.Join(err, json.Unmarshal(message, &[]any{new(int), new(int), &failure, &struct{ Value any }{result}})); err != nil {
		return err
	}
	if failure != nil {
		return fmt.Errorf("%s: %s", command, failure.Message)
	}
	return nil
}

// openWebKit starts the engine of Safari, on a screen of its own.
func openWebKit(t *testing.T) *tab {
	b := &tab{t: t, downloads: t.TempDir()}
	b.server, b.address = host(t)
	run := func(cmd *exec.Cmd) {
		check(t, cmd.Start())
		t.Cleanup(func() {
			_ = cmd.Process.Signal(os.Interrupt) // it may have gone
			_ = cmd.Wait()                       // how it ends is of no account
		})
	}
	driver := exec.Command(testenv.Program(t, "WebKitWebDriver"))
	screen := exec.Command(testenv.Program(t, "Xvfb"), "-displayfd", "1", "-screen", "0", "1280x900x24")
	said, err := screen.StdoutPipe()
	check(t, err)
	run(screen)
	var display int
	_, err = fmt.Fscan(said, &display)
	check(t, err)
	free := httptest.NewServer(nil)
	free.Close()
	driver.Args = append(driver.Args, fmt.Sprint("--port=", free.Listener.Addr().(*net.TCPAddr).Port))
	driver.Env = append(os.Environ(), fmt.Sprint("DISPLAY=:", display), "HOME="+t.TempDir(), "WEBKIT_DISABLE_COMPOSITING_MODE=1")
	run(driver)

	session := free.URL + "/session"
	send := func(method, path string, parameters, result any) error {
		body, _ := json.Marshal(parameters) // they are plain values
		request, _ := http.NewRequest(method, session+path, bytes.NewReader(body))
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			return err
		}
		defer response.Body.Close()
		if body, err = io.ReadAll(response.Body); response.StatusCode != http.StatusOK {
			return fmt.Errorf("%s: %s", path, body)
		}
		return errors.Join(err, json.Unmarshal(body, &struct{ Value any }{result}))
	}
	var opened struct{ SessionID string }
	for deadline := time.Now().Add(time.Minute); opened.SessionID == ""; time.Sleep(50 * time.Millisecond) {
		if err := send("POST", "", json.RawMessage(`{"capabilities": {}}`), &opened); time.Now().After(deadline) {
			t.Fatalf("WebKit does not start: %v", err)
		}
	}
	session += "/" + opened.SessionID
	t.Cleanup(func() { check(t, send("DELETE", "", nil, nil)) })
	b.driver = webDriver(func(command string, parameters, result any) error {
		path := map[string]string{"ExecuteScript": "/execute/sync", "Navigate": "/url", "FindElement": "/element", "PerformActions": "/actions"}[command[len("WebDriver:"):]]
		if path == "" {
			path = "/element/" + parameters.(map[string]string)["id"] + "/click"
		}
		err := send("POST", path, parameters, result)
		// It says that a page is open a moment before it is, and loses a script that runs meanwhile.
		if err != nil && strings.Contains(err.Error(), "Could not parse script result") {
			err = send("POST", path, parameters, result)
		}
		return err
	})
	b.catchesDownloads = true
	return b
}

func (call webDriver) evaluate(expression string) ([]byte, error) {
	var value string
	err := call("WebDriver:ExecuteScript", map[string]any{"script": "return Promise.resolve(" + expression + ").then(JSON.stringify)", "args": []int{}}, &value)
	return []byte(value), err
}

func (call webDriver) navigate(url string) error {
	return call("WebDriver:Navigate", map[string]string{"url": url}, nil)
}

func (call webDriver) click(selector string) error {
	var found map[string]string
	err := call("WebDriver:FindElement", map[string]string{"using": "css selector", "value": selector}, &found)
	for _, id := range found {
		err = call("WebDriver:ElementClick", map[string]string{"id": id}, nil)
	}
	return err
}

func (call webDriver) keys(text string) error {
	var presses []map[string]string
	for _, key := range text {
		presses = append(presses, map[string]string{"type": "keyDown", "value": string(key)}, map[string]string{"type": "keyUp", "value": string(key)})
	}
	type keyboard struct {
		Type    string              `json:"type"`
		ID      string              `json:"id"`
		Actions []map[string]string `json:"actions"`
	}
	return call("WebDriver:PerformActions", map[string][]keyboard{"actions": {{"key", "keyboard", presses}}}, nil)
}
