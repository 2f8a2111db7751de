#include <reprise/base/output_file.hpp>

#include <reprise/base/error.hpp>
#include <reprise/base/files.hpp>
#include <reprise/base/format.hpp>

namespace reprise {

OutputFile::OutputFile(const std::filesystem::path& path, FileKind kind, Replaces replaces)
    : name_(path.string()),
      path_(std::filesystem::absolute(path)),
      kind_(kind),
      replaces_(replaces) {
  expect_replaceable();
}

bool OutputFile::is_taken() const { return holds_anything(path_) && !is_stream(path_); }

void OutputFile::write(Content content) const {
  expect_replaceable();
  if (const std::error_code error = try_write_file(path_, content)) {
    throw FileError(formatted("{}: cannot be written: {}", name_, error.message()));
  }
}

void OutputFile::expect_replaceable() const {
  if (std::error_code error; std::filesystem::is_directory(path_, error)) {
    throw FileError(formatted("{}: cannot be written: it is a folder", name_));
  }
  if (replaces_ == Replaces::anything || !is_taken()) return;
  if (replaces_ == Replaces::nothing) {
    throw FileError(formatted("{}: already exists; add --force to overwrite it", name_));
  }
  const std::optional<FileIdentity> there = identify_file(path_);
  if (there && there->kind == kind_ && there->version <= format_version(kind_)) return;
  const std::string what = !there ? formatted("not {} that Reprise wrote", to_string(kind_))
                           : there->kind != kind_
                               ? formatted("{}, not {}", to_string(there->kind), to_string(kind_))
                               : formatted("{} from a later Reprise", to_string(kind_));
  throw FileError(
      formatted("{}: not overwritten: it is {}. Move it away, or use another name", name_, what));
}

}  // namespace reprise
