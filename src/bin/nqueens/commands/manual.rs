//! `nqueens completions` and `nqueens man`, both made from the definitions of the arguments.

use crate::failure::Outcome;
use crate::output::file::{Kind, Output};
use std::io;
use std::path::Path;

pub(crate) fn completions(mut command: clap::Command, shell: clap_complete::Shell) -> Outcome {
    // The generator would panic on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "nqueens", &mut script);
    crate::output::print(script)
}

pub(crate) fn man(command: clap::Command, folder: Option<&Path>) -> Outcome {
    let Some(folder) = folder else { return Ok(clap_mangen::Man::new(command).render(&mut io::stdout())?) };
    let mut command = command.disable_help_subcommand(true);
    command.build();
    for command in command.get_subcommands().chain([&command]) {
        let (page, mut text) = (clap_mangen::Man::new(command.clone()), Vec::new());
        page.render(&mut text)?;
        Output::claim(&folder.join(page.get_filename()), Kind::Text, &[])?.write(text)?;
    }
    Ok(())
}
