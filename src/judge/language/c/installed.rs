//! Finds g++ or gcc where a Windows IDE has installed it, since none of them changes `PATH`.

use std::env;
use std::path::{Path, PathBuf};

/// The folders with a compiler, under each of [`roots`]. The newer compilers come first.
const FOLDERS: [&str; 11] = [
    r"msys64\ucrt64\bin",
    r"msys64\mingw64\bin",
    r"RedPanda-Cpp\mingw64\bin",
    r"RedPanda-Cpp\mingw32\bin",
    r"mingw64\bin",
    r"CodeBlocks\MinGW\bin",
    r"Embarcadero\Dev-Cpp\TDM-GCC-64\bin",
    r"Dev-Cpp\TDM-GCC-64\bin",
    r"Dev-Cpp\MinGW64\bin",
    r"Dev-Cpp\MinGW32\bin",
    r"MinGW\bin",
];

pub(super) const HOW_TO_INSTALL: &str = if cfg!(windows) {
    "Install Red Panda C++, Dev-C++ or MSYS2 (https://www.msys2.org) in its usual folder"
} else if cfg!(target_os = "macos") {
    "Install a compiler with `xcode-select --install`"
} else {
    "Install a compiler, for example with `sudo apt install g++`"
};

pub(super) fn find(name: &str) -> Option<PathBuf> {
    let roots = roots();
    let folders = FOLDERS.iter().flat_map(|folder| roots.iter().map(move |root| root.join(folder)));
    folders.map(|folder| folder.join(format!("{name}.exe"))).find(|file| file.is_file())
}

/// Where installers put a program. Many people change the drive to D.
fn roots() -> Vec<PathBuf> {
    let for_all = ["ProgramFiles", "ProgramFiles(x86)"].into_iter().filter_map(env::var_os);
    let mut roots: Vec<_> = for_all.map(PathBuf::from).collect();
    roots.extend(env::var_os("LOCALAPPDATA").map(|folder| Path::new(&folder).join("Programs")));
    roots.extend([r"C:\", r"D:\", r"D:\Program Files", r"D:\Program Files (x86)"].map(Into::into));
    roots
}
