<template>
  <p>Vue 0</p>
</template>

<style scoped>
p {
  color: blue;
}
</style>
