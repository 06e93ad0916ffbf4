//! A local judge for contest programs.
