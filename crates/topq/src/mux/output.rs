//! What a mux tells the machine to do.

/// What the machine should do now, as [`Mux::output`](super::Mux::output) or a watcher reports it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Output<D> {
    /// A command is in charge.
    Drive {
        /// The number of the source that sent it.
        source: usize,
        /// The command.
        value: D,
    },
    /// No command is in charge, and an interlock is engaged.
    Locked {
        /// The lowest number among the engaged interlocks.
        interlock: usize,
    },
    /// No command is in charge, and no interlock is engaged.
    Idle,
}

impl<D> Output<D> {
    /// The command that is in charge, or `None` if the machine should stand still.
    ///
    /// ```
    /// use topq::mux::Output;
    ///
    /// assert_eq!(Output::Drive { source: 1, value: 300 }.value(), Some(300));
    /// assert_eq!(Output::Locked { interlock: 0 }.value().unwrap_or(0), 0);
    /// ```
    pub fn value(self) -> Option<D> {
        match self {
            Self::Drive { value, .. } => Some(value),
            Self::Locked { .. } | Self::Idle => None,
        }
    }

    pub(crate) fn map<E>(self, convert: impl FnOnce(D) -> E) -> Output<E> {
        match self {
            Self::Drive { source, value } => Output::Drive { source, value: convert(value) },
            Self::Locked { interlock } => Output::Locked { interlock },
            Self::Idle => Output::Idle,
        }
    }
}

impl<D: Clone> Output<&D> {
    /// The same output with a clone of the command, so that it no longer borrows the mux.
    ///
    /// ```
    /// use topq::mux::Output;
    ///
    /// assert_eq!(Output::Drive { source: 1, value: &300 }.cloned(), Output::Drive { source: 1, value: 300 });
    /// ```
    pub fn cloned(self) -> Output<D> {
        self.map(D::clone)
    }
}
