package measure

import (
	"cmp"
	"runtime"
	"runtime/debug"

	"github.com/klauspost/cpuid/v2"
)

// A Platform identifies a machine and a build.
type Platform struct {
	CPU string `json:"cpu"`
	// A virtual machine may give one name to several generations of processor. These tell them apart.
	CPUFamily int `json:"cpu_family"`
	CPUModel  int `json:"cpu_model"`

	Cores int    `json:"cores"`
	OS    string `json:"os"`
	Arch  string `json:"arch"`

	Go string `json:"go"`
	// Revision is the commit, or "" if the build did not record one. Modified says that files differed from it.
	Revision string `json:"revision"`
	Modified bool   `json:"modified"`
}

// ThisPlatform describes the running program.
func ThisPlatform() Platform {
	p := Platform{
		CPU: cmp.Or(cpuid.CPU.BrandName, runtime.GOARCH), CPUFamily: cpuid.CPU.Family, CPUModel: cpuid.CPU.Model,
		Cores: runtime.NumCPU(), OS: runtime.GOOS, Arch: runtime.GOARCH, Go: runtime.Version(),
	}
	if build, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range build.Settings {
			switch setting.Key {
			case "vcs.revision":
				p.Revision = setting.Value
			case "vcs.modified":
				p.Modified = setting.Value == "true"
			}
		}
	}
	return p
}
