//! What Windows knows about paths, for compilers that do not use Unicode.

use std::ffi::OsString;
use std::os::windows::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};

use windows_sys::Win32::Globalization::{CP_ACP, MultiByteToWideChar};
use windows_sys::Win32::Storage::FileSystem::GetShortPathNameW;

/// The old "8.3" name of a path that exists. A drive may keep none, and gives the long name then.
pub(super) fn short_name(path: &Path) -> Option<PathBuf> {
    let long: Vec<u16> = path.as_os_str().encode_wide().chain([0]).collect();
    let mut short = [0; 1024];
    // SAFETY: `long` ends in a zero, and the size is that of `short`.
    let length =
        unsafe { GetShortPathNameW(long.as_ptr(), short.as_mut_ptr(), short.len() as u32) };
    let written = short.get(..length as usize).filter(|written| !written.is_empty())?;
    Some(OsString::from_wide(written).into())
}

pub(super) fn from_code_page(bytes: &[u8]) -> PathBuf {
    let mut wide = vec![0; bytes.len()];
    let size = bytes.len() as i32;
    // SAFETY: both buffers hold `size` items.
    let length =
        unsafe { MultiByteToWideChar(CP_ACP, 0, bytes.as_ptr(), size, wide.as_mut_ptr(), size) };
    OsString::from_wide(&wide[..length as usize]).into()
}
