package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strings"
)

// describe returns the hardware, the programs' versions and the method.
func (l *lab) describe(ctx context.Context) string {
	var b strings.Builder
	fmt.Fprintf(&b, "- Machine: %s, %d cores, %s/%s\n", processor(ctx), runtime.NumCPU(), runtime.GOOS, runtime.GOARCH)
	fmt.Fprintf(&b, "- Programs: liferender built with %s", runtime.Version())
	for _, c := range []command{"ffmpeg -version", "bgolly", "gifsicle --version", "gif2webp -version"} {
		_, args := c.split()
		s, _ := l.run(ctx, l.dir, c, forTime) // bgolly tells its version only as it fails
		fmt.Fprintf(&b, ", %s %s", args[0], versionIn(s.output))
	}
	fmt.Fprintf(&b, "\n- Method: whole processes, run in turn. Times are medians of %d after one run to warm up."+
		" Memory is the peak resident set, from GNU time.\n", l.runs)
	return b.String()
}

func versionIn(output string) string {
	if version := regexp.MustCompile(`\d+(\.\d+)+`).FindString(output); version != "" {
		return version
	}
	return "(none)"
}

func processor(ctx context.Context) string {
	info, _ := os.ReadFile("/proc/cpuinfo")
	if model := regexp.MustCompile(`model name\s*: (.+)`).FindSubmatch(info); model != nil {
		return string(model[1])
	}
	if brand, err := exec.CommandContext(ctx, "sysctl", "-n", "machdep.cpu.brand_string").Output(); err == nil {
		return strings.TrimSpace(string(brand))
	}
	return "an unknown processor"
}
