# The set-up that the scripts in this folder share. It needs only R and a
# compiler. Nothing here loads a package, since a loaded one cannot be updated.

# Puts a library that this user may write to at the front of the search path,
# for this process and those that it starts.
use_writable_library <- function(root) {
  personal <- strsplit(Sys.getenv("R_LIBS_USER"), .Platform$path.sep)[[1]]
  spare <- file.path(root, ".r-library")
  for (path in path.expand(c(.libPaths()[1], personal, spare))) {
    dir.create(path, showWarnings = FALSE, recursive = TRUE)
    if (file.access(path, 2) == 0) break
  }
  .libPaths(c(path, .libPaths()))
  Sys.setenv(R_LIBS = paste(.libPaths(), collapse = .Platform$path.sep))
}

# The least version of each package in some `fields` of DESCRIPTION, by name.
declared_packages <- function(root, fields) {
  text <- read.dcf(file.path(root, "DESCRIPTION"), fields)
  entries <- trimws(unlist(strsplit(text, ",")))
  versions <- sub(".*>=\\s*([^)]+)\\).*", "\\1", entries)
  versions[versions == entries] <- "0.0"
  stats::setNames(versions, sub("\\s*\\(.*", "", entries))
}

missing_packages <- function(versions) {
  is_present <- mapply(function(name, version) {
    nzchar(system.file(package = name)) &&
      utils::packageVersion(name) >= version
  }, names(versions), versions)
  unique(names(versions)[!is_present])
}

# Installs from CRAN those of the packages that are absent or too old.
install_missing <- function(versions) {
  wanted <- missing_packages(versions)
  if (length(wanted) == 0) {
    return(invisible())
  }
  message("Installing ", toString(wanted))
  if (any(getOption("repos", "@CRAN@") == "@CRAN@")) {
    utils::chooseCRANmirror(ind = 1, local.only = TRUE)
  }
  options(timeout = max(600, getOption("timeout")))
  # testthat needs fs, which needs libuv's headers or CMake to build its own.
  if (nzchar(Sys.which("cmake"))) Sys.setenv(USE_BUNDLED_LIBUV = "1")
  utils::install.packages(wanted, Ncpus = getOption("Ncpus", 2))
  failed <- missing_packages(versions)
  if (length(failed) > 0) {
    stop("Could not install ", toString(failed), ".", call. = FALSE)
  }
}

# Installs what the package needs, the named `suggested` packages, and then the
# package itself from `root`.
set_up <- function(root, suggested = character()) {
  use_writable_library(root)
  install_missing(c(
    declared_packages(root, c("Imports", "LinkingTo")),
    declared_packages(root, "Suggests")[suggested]
  ))
  if (!nzchar(Sys.getenv("MAKEFLAGS"))) Sys.setenv(MAKEFLAGS = "-j2")
  arguments <- c("CMD", "INSTALL", "-l", shQuote(c(.libPaths()[1], root)))
  if (system2(file.path(R.home("bin"), "R"), arguments) != 0) {
    stop("Could not install pacbayes.", call. = FALSE)
  }
}
