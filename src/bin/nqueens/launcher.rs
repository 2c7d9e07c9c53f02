//! Which shard this process is, from the variables that Slurm and MPI launchers set.

use nqueens::{Shard, internal::quoted};

/// What `--shard` says.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ShardChoice {
    Given(Shard),
    /// Both numbers come from the scheduler.
    Auto,
    /// The Slurm array task's id, of this many.
    AutoOf(u32),
}

impl std::str::FromStr for ShardChoice {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let choice = match text.strip_prefix("auto/") {
            _ if text == "auto" => Some(Self::Auto),
            Some(count) => count.parse().ok().filter(|&count| count > 0).map(Self::AutoOf),
            None => text.parse().ok().map(Self::Given),
        };
        choice.ok_or(format!("{} is not a shard: give I/K with I from 1 to K, auto, or auto/K", quoted(text)))
    }
}

/// Launchers that number their processes from 0: a name, the rank and the size. A batch script has
/// `SLURM_PROCID` and `SLURM_NTASKS` too, but runs only once; so only a step's size means `srun`.
const RANKED: [(&str, &str, &str); 3] = [
    ("srun", "SLURM_PROCID", "SLURM_STEP_NUM_TASKS"),
    ("Open MPI", "OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"),
    ("MPICH", "PMI_RANK", "PMI_SIZE"),
];
const ARRAY: &str = "the Slurm array";

/// Looks up an environment variable.
type Environment<'a> = &'a dyn Fn(&str) -> Option<String>;

impl ShardChoice {
    pub(crate) fn resolve(self, environment: Environment) -> Result<Shard, String> {
        let mut readings = match self {
            Self::Given(shard) => return Ok(shard),
            Self::Auto if number(environment, "SLURM_ARRAY_TASK_ID")?.is_none() => Vec::new(),
            _ => vec![(ARRAY, self.array_task(environment)?)],
        };
        for (launcher, name, size) in RANKED {
            let Some((rank, size)) = number(environment, name)?.zip(number(environment, size)?) else {
                continue;
            };
            let refusal = |_| format!("{name} is {rank}, but there are only {size} processes");
            readings.push((launcher, Shard::new(rank.wrapping_add(1), size).map_err(refusal)?));
        }
        // A launcher that started a single process says nothing against another.
        if readings.iter().any(|(_, shard)| shard.count() > 1) {
            readings.retain(|&(name, shard)| shard.count() > 1 || name == ARRAY && self != Self::Auto);
        }
        let Some((&(first_name, first), others)) = readings.split_first() else {
            return match number(environment, "SLURM_NTASKS")? {
                Some(1) => Shard::new(1, 1).map_err(|cause| cause.to_string()),
                Some(tasks) => Err(format!(
                    "this Slurm job has {tasks} tasks, but its script runs only once: start nqueens with srun, or give --shard I/K"
                )),
                None => Err("--shard auto found no Slurm array, srun or mpirun: give --shard I/K".to_owned()),
            };
        };
        // Ranks within an array task would agree with the array only by chance.
        match others.iter().find(|(_, shard)| *shard != first || first_name == ARRAY && first.count() > 1) {
            None => Ok(first),
            Some((name, shard)) => Err(format!(
                "the environment can be read in two ways: {first_name} makes this shard {first}, and {name} makes it {shard}; \
                 give --shard I/K, or unset one launcher's variables"
            )),
        }
    }

    fn array_task(self, environment: Environment) -> Result<Shard, String> {
        let field = |field: &str| {
            let name = format!("SLURM_ARRAY_TASK_{field}");
            number(environment, &name)?
                .ok_or(format!("{name} is not set, so the shard is unknown: give --shard I/K"))
        };
        let id = field("ID")?;
        if let Self::AutoOf(count) = self {
            let cause =
                format!("the array task's id is {id}, but --shard auto/{count} needs one from 1 to {count}");
            return Shard::new(id, count).or(Err(cause));
        }
        let (min, max, count) = (field("MIN")?, field("MAX")?, field("COUNT")?);
        let step = number(environment, "SLURM_ARRAY_TASK_STEP")?.unwrap_or(1);
        let steps = |id: u32| id.checked_sub(min).filter(|it| it.is_multiple_of(step))?.checked_div(step);
        let index =
            steps(id).filter(|_| steps(max) == count.checked_sub(1)).map_or(0, |it| it.wrapping_add(1));
        Shard::new(index, count).or(Err(format!(
            "the Slurm array is not a whole range ({count} tasks from {min} to {max}): use --shard auto/K, where a task's id is its shard"
        )))
    }
}

fn number(environment: Environment, name: &str) -> Result<Option<u32>, String> {
    let Some(text) = environment(name).filter(|text| !text.is_empty()) else { return Ok(None) };
    text.trim().parse().map(Some).map_err(|_| format!("{name} is {}, not a whole number", quoted(&text)))
}

#[cfg(test)]
mod tests;
