//! The first page of help, with the commands in groups.

use std::fmt::Write;

use clap::Command;

use super::commands::GROUPS;

/// The library lists commands only all together.
pub(super) fn with_groups(command: Command) -> Command {
    let header = *command.get_styles().get_header();
    let literal = *command.get_styles().get_literal();
    let mut groups = String::new();
    for (purpose, names) in GROUPS {
        let _ = writeln!(groups, "{header}{purpose}:{header:#}");
        for name in names.iter().filter(|&&name| name != "study" || cfg!(feature = "study")) {
            let about = command.find_subcommand(name).and_then(Command::get_about);
            let about =
                about.map_or("Print this, or the help of a command".into(), ToString::to_string);
            let _ = writeln!(groups, "  {literal}{name:12}{literal:#} {about}");
        }
        groups.push('\n');
    }
    let options = format!("{header}Options:{header:#}\n{{options}}");
    command.help_template(format!(
        "{{about-with-newline}}\n{{usage-heading}} {{usage}}\n\n{groups}{options}{{after-help}}"
    ))
}
